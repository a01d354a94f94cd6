description: Rewrites a Winograd transform as loops of small matrix products.
respell: true
requires: transform.structured.decompose_winograd_op
cases:
  multiplies-the-filter-by-constants-on-both-sides:
    payload: |
      func.func @filter(%filter: tensor<5x3x3x2xf32>, %out: tensor<6x6x2x5xf32>) -> tensor<6x6x2x5xf32> {
        %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<5x3x3x2xf32>) outs(%out : tensor<6x6x2x5xf32>) -> tensor<6x6x2x5xf32>
        return %r : tensor<6x6x2x5xf32>
      }
    transform: |
      %filter = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.decompose_winograd_op %filter : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-COUNT-2: scf.for
      CHECK: linalg.matmul ins({{.*}} : tensor<6x3xf32>, tensor<3x3xf32>)
      CHECK: linalg.matmul ins({{.*}} : tensor<6x3xf32>, tensor<3x6xf32>)
      CHECK-NOT: linalg.winograd

  computes-the-convolution-with-small-tiles:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %result = transform.structured.winograd_conv2d %conv {fmr = 0 : i32} : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.match
          ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]}
          in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.decompose_winograd_op %parts : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-NOT: linalg.winograd
      CHECK: linalg.batch_matmul {{.*}} -> tensor<16x4x5xf32>
      CHECK-NOT: linalg.winograd
    execute: true

  computes-the-convolution-with-a-large-tile:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %result = transform.structured.winograd_conv2d %conv {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.match
          ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]}
          in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.decompose_winograd_op %parts : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-NOT: linalg.winograd
      CHECK: linalg.batch_matmul {{.*}} -> tensor<36x1x5xf32>
      CHECK-NOT: linalg.winograd
    execute: true

  refuses-another-op:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.decompose_winograd_op %conv : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.decompose_winograd_op
        error: this operation is not supported to decompose into other operations

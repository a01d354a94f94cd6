description: Rewrites a convolution as Winograd's transforms around a batched product.
respell: true
requires: transform.structured.winograd_conv2d
cases:
  covers-the-output-with-one-large-tile:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: &f43 |
      %conv = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %result = transform.structured.winograd_conv2d %conv {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.winograd_filter_transform fmr(F_4_3) ins(%arg1 : {{.*}} -> tensor<6x6x2x5xf32>
      CHECK: linalg.winograd_input_transform fmr(F_4_3) ins(%arg0 : {{.*}} -> tensor<6x6x1x1x1x2xf32>
      CHECK: linalg.batch_matmul {{.*}} -> tensor<36x1x5xf32>
      CHECK: linalg.winograd_output_transform fmr(F_4_3) {{.*}} -> tensor<1x4x4x5xf32>

  covers-the-output-with-four-small-tiles:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %result = transform.structured.winograd_conv2d %conv {fmr = 0 : i32} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.winograd_input_transform fmr(F_2_3) {{.*}} -> tensor<4x4x2x2x1x2xf32>
      CHECK: linalg.batch_matmul {{.*}} -> tensor<16x4x5xf32>

  pads-an-output-that-the-tiles-do-not-divide:
    payload: |
      func.func @conv(%image: tensor<1x5x5x2xf32>, %filter: tensor<5x3x3x2xf32>, %out: tensor<1x3x3x5xf32>) -> tensor<1x3x3x5xf32> {
        %r = linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
            ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<5x3x3x2xf32>) outs(%out : tensor<1x3x3x5xf32>) -> tensor<1x3x3x5xf32>
        return %r : tensor<1x3x3x5xf32>
      }
    transform: *f43
    check: |
      CHECK: tensor.pad %arg0 low[0, 0, 0, 0] high[0, 1, 1, 0]
      CHECK: %[[R:.+]] = linalg.winograd_output_transform {{.*}} -> tensor<1x4x4x5xf32>
      CHECK: tensor.extract_slice %[[R]][0, 0, 0, 0] [1, 3, 3, 5]

  refuses-a-filter-of-another-size:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %result = transform.structured.winograd_conv2d %conv {fmr = 2 : i32} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.winograd_conv2d
        error: apply Winograd Conv2D failed

  refuses-another-layout:
    payload-file: ../payloads/conv-nhwc-hwcf.mlir
    transform: *f43
    diagnostics:
      - at: transform.structured.winograd_conv2d
        error: this operation is not supported to convert to Winograd Conv2D

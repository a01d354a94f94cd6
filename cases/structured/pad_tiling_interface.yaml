description: Pads the iteration space of an op, and with it the operands.
respell: true
requires: transform.structured.pad_tiling_interface
cases:
  pads-loops-to-the-given-sizes:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads = transform.structured.pad_tiling_interface %matmul to padding_sizes [8, 0, 9]
          {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %padded "padded" : !transform.any_op
    check: |
      CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
      CHECK: tensor.pad %arg0 low[0, 0] high[3, 2]
      CHECK: tensor.yield %[[ZERO]] : f32
      CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
      CHECK: tensor.pad %arg1 low[0, 0] high[2, 0]
      CHECK: tensor.yield %[[ZERO]] : f32
      CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
      CHECK: tensor.pad %arg2 low[0, 0] high[3, 0]
      CHECK: tensor.yield %[[ZERO]] : f32
      CHECK: %[[R:.+]] = linalg.matmul {padded} {{.*}} -> tensor<8x6xf32>
      CHECK: tensor.extract_slice %[[R]][0, 0] [5, 6] [1, 1]
    execute: true

  pads-loops-to-multiples:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads = transform.structured.pad_tiling_interface %generic to padding_sizes [2, 4] pad_to_multiple_of
          {padding_values = [1.5 : f32, 2.5 : f32, 3.5 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %pads "pad" : !transform.any_op
    check: |
      CHECK: arith.constant 1.5
      CHECK: } {pad} : tensor<3x5xf32> to tensor<4x8xf32>
      CHECK: arith.constant 2.5
      CHECK: } {pad} : tensor<3x5xf32> to tensor<4x8xf32>
      CHECK: arith.constant 3.5
      CHECK: } {pad} : tensor<3x5xf32> to tensor<4x8xf32>
    execute: true

  rounds-a-dynamic-size-up-at-run-time:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads = transform.structured.pad_tiling_interface %matmul to padding_sizes [4] pad_to_multiple_of
          {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: ceildiv 4) * 4
      CHECK: tensor.pad %arg0 low[0, 0] high[%{{.+}}, 0]
      CHECK: linalg.matmul
      CHECK: tensor.extract_slice
    execute: true

  refuses-an-op-without-tiling-interface:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads = transform.structured.pad_tiling_interface %func to
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pad_tiling_interface
        error: expected TilingInterface target

  widens-the-image-of-a-convolution:
    payload-file: ../payloads/conv-nhwc-hwcf.mlir
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %padded, %pads = transform.structured.pad_tiling_interface %conv to padding_sizes [2, 0, 8]
          {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check:
      ">=22": "CHECK: linalg.conv_2d_nhwc_hwcf {{.*}} : tensor<2x6x10x2xf32>, {{.*}} -> tensor<2x4x8x4xf32>"
      # One row and one column more than the window reaches, which is harmless.
      else: "CHECK: linalg.conv_2d_nhwc_hwcf {{.*}} : tensor<2x7x11x2xf32>, {{.*}} -> tensor<2x4x8x4xf32>"
    execute: true

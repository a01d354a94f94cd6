description: Padding with values and indexing maps that do or do not keep the result.
respell: true
cases:
  pad-matmul-zero:
    description: Zeros add nothing to a product.
    payload: |
      func.func @accumulate(%act: tensor<2x5xf32>, %wgt: tensor<5x3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
        %prod = linalg.matmul ins(%act, %wgt : tensor<2x5xf32>, tensor<5x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
        return %prod : tensor<2x3xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %back = transform.structured.pad %op pad_to_multiple_of [4, 4, 4] {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: linalg.matmul ins({{.*}} : tensor<4x8xf32>, tensor<8x4xf32>)
    execute: true

  pad-max-with-zero:
    description: Zero is not neutral for a maximum, which rows of negative numbers show.
    payload-file: ../payloads/row-maxima-3x5.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %back = transform.structured.pad %op pad_to_multiple_of [4] {padding_values = [0.0 : f32, 0.0 : f32], padding_dimensions = [1]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    execute: true

  pad-reversed-map:
    description: Padding at the end would shift an operand that is read backwards.
    payload-file: ../payloads/mirror-6.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %back = transform.structured.pad %op pad_to_multiple_of [4] {padding_values = [0.0 : f32, 0.0 : f32], padding_dimensions = [0]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    execute: true

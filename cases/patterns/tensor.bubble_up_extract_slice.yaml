description: Moves a slice above the reshape that produces its source.
respell: true
requires: transform.apply_patterns.tensor.bubble_up_extract_slice
cases:
  slices-before-the-expansion:
    payload: |
      func.func @f(%t: tensor<12xf32>) -> tensor<2x4xf32> {
        %matrix = tensor.expand_shape %t [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
        %r = tensor.extract_slice %matrix[1, 0] [2, 4] [1, 1] : tensor<3x4xf32> to tensor<2x4xf32>
        return %r : tensor<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.bubble_up_extract_slice
      } : !transform.any_op
    check: |
      CHECK: %[[SLICE:[a-z0-9_]+]] = tensor.extract_slice %arg0[{{.*}}] [8] [1]
      CHECK: tensor.expand_shape %[[SLICE]]
    execute: true

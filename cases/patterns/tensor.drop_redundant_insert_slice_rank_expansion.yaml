description: Drops a rank expansion that the next slice undoes.
respell: true
cases:
  slices-the-source-directly:
    payload: |
      func.func @f(%t: tensor<4x6xf32>) -> tensor<3x5xf32> {
        %empty = tensor.empty() : tensor<1x4x6xf32>
        %expanded = tensor.insert_slice %t into %empty[0, 0, 0] [1, 4, 6] [1, 1, 1] : tensor<4x6xf32> into tensor<1x4x6xf32>
        %r = tensor.extract_slice %expanded[0, 0, 0] [1, 3, 5] [1, 1, 1] : tensor<1x4x6xf32> to tensor<3x5xf32>
        return %r : tensor<3x5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
      } : !transform.any_op
    check: |
      CHECK-NOT: tensor.insert_slice
      CHECK: tensor.extract_slice %arg0[0, 0] [3, 5] [1, 1]
    execute: true

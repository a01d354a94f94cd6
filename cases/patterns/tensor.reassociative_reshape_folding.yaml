description: Folds a reshape into the slice that undoes it.
respell: true
cases:
  drops-an-expansion-after-a-rank-reducing-slice:
    payload: |
      func.func @f(%t: tensor<4x6xf32>) -> tensor<1x5xf32> {
        %row = tensor.extract_slice %t[2, 1] [1, 5] [1, 1] : tensor<4x6xf32> to tensor<5xf32>
        %r = tensor.expand_shape %row [[0, 1]] output_shape [1, 5] : tensor<5xf32> into tensor<1x5xf32>
        return %r : tensor<1x5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.reassociative_reshape_folding
      } : !transform.any_op
    check: |
      CHECK: tensor.extract_slice %arg0[2, 1] [1, 5] [1, 1] : tensor<4x6xf32> to tensor<1x5xf32>
      CHECK-NEXT: return
    execute:
      expand-shape-output-shape: true
      else: false  # no build with a runner reads the old expand_shape

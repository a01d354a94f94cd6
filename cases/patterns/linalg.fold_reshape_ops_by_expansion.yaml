description: Moves a reshape across a linalg op by giving the op more loops.
respell: true
requires: transform.apply_patterns.linalg.fold_reshape_ops_by_expansion
cases:
  expands-the-producer:
    payload: |
      func.func @f(%t: tensor<6xf32>, %d: tensor<6xf32>) -> tensor<2x3xf32> {
        %minus = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
            ins(%t : tensor<6xf32>) outs(%d : tensor<6xf32>) {
        ^bb0(%x: f32, %out: f32):
          %y = arith.negf %x : f32
          linalg.yield %y : f32
        } -> tensor<6xf32>
        %r = tensor.expand_shape %minus [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
        return %r : tensor<2x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.fold_reshape_ops_by_expansion
      } : !transform.any_op
    check: |
      CHECK: %[[MATRIX:[a-z0-9_]+]] = tensor.expand_shape %arg0
      CHECK: linalg.generic {{.*}} ins(%[[MATRIX]] : tensor<2x3xf32>)
    execute: true

description: Folds slices into vector transfers and into each other.
respell: true
cases:
  reads-from-the-source-of-a-slice:
    payload: |
      func.func @f(%t: tensor<5x9xf32>) -> vector<4xf32> {
        %c1 = arith.constant 1 : index
        %zero = arith.constant 0.0 : f32
        %slice = tensor.extract_slice %t[2, 3] [2, 6] [1, 1] : tensor<5x9xf32> to tensor<2x6xf32>
        %r = vector.transfer_read %slice[%c1, %c1], %zero {in_bounds = [true]} : tensor<2x6xf32>, vector<4xf32>
        return %r : vector<4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.fold_tensor_subset_ops
      } : !transform.any_op
    check: |
      CHECK-DAG: %[[C3:[a-z0-9_]+]] = arith.constant 3 : index
      CHECK-DAG: %[[C4:[a-z0-9_]+]] = arith.constant 4 : index
      CHECK: vector.transfer_read %arg0[%[[C3]], %[[C4]]]
    execute: true

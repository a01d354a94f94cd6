description: Folds slices into the vector transfers that read or write them.
respell: true
cases:
  writes-into-the-destination-of-an-insertion:
    payload: |
      func.func @f(%v: vector<4xf32>, %t: tensor<9xf32>) -> tensor<9xf32> {
        %c0 = arith.constant 0 : index
        %empty = tensor.empty() : tensor<4xf32>
        %written = vector.transfer_write %v, %empty[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
        %r = tensor.insert_slice %written into %t[3] [4] [1] : tensor<4xf32> into tensor<9xf32>
        return %r : tensor<9xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
      } : !transform.any_op
    check: |
      CHECK: %[[C3:[a-z0-9_]+]] = arith.constant 3 : index
      CHECK: %[[R:[a-z0-9_]+]] = vector.transfer_write %arg0, %arg1[%[[C3]]]
      CHECK-NEXT: return %[[R]]
    execute: true

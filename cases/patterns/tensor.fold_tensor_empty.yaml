description: Folds slices and reshapes of tensor.empty into it.
respell: true
cases:
  makes-an-empty-tensor-of-each-size:
    payload: |
      func.func @f(%x: f32) -> (tensor<3xf32>, tensor<4xf32>) {
        %empty = tensor.empty() : tensor<8xf32>
        %small = tensor.extract_slice %empty[1] [3] [1] : tensor<8xf32> to tensor<3xf32>
        %strided = tensor.extract_slice %empty[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
        %a = linalg.fill ins(%x : f32) outs(%small : tensor<3xf32>) -> tensor<3xf32>
        %b = linalg.fill ins(%x : f32) outs(%strided : tensor<4xf32>) -> tensor<4xf32>
        return %a, %b : tensor<3xf32>, tensor<4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.fold_tensor_empty
      } : !transform.any_op
    check: |
      CHECK-DAG: tensor.empty() : tensor<3xf32>
      CHECK-DAG: tensor.empty() : tensor<4xf32>
      CHECK-NOT: tensor.extract_slice
    execute: true

  spares-a-shared-tensor-on-request:
    payload: |
      func.func @f() -> (tensor<8xf32>, tensor<3xf32>, tensor<4xf32>) {
        %shared = tensor.empty() : tensor<8xf32>
        %a = tensor.extract_slice %shared[1] [3] [1] : tensor<8xf32> to tensor<3xf32>
        %single = tensor.empty() : tensor<9xf32>
        %b = tensor.extract_slice %single[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
        return %shared, %a, %b : tensor<8xf32>, tensor<3xf32>, tensor<4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
      } : !transform.any_op
    check: |
      CHECK: %[[SHARED:[a-z0-9_]+]] = tensor.empty() : tensor<8xf32>
      CHECK-NEXT: tensor.extract_slice %[[SHARED]]
      CHECK-NEXT: tensor.empty() : tensor<4xf32>

description: Folds an addition into the zero accumulator of a contraction.
respell: true
requires: transform.apply_patterns.linalg.fold_add_into_dest
cases:
  accumulates-into-the-other-summand:
    payload: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %bias: tensor<2x4xf32>) -> tensor<2x4xf32> {
        %zero = arith.constant 0.0 : f32
        %empty = tensor.empty() : tensor<2x4xf32>
        %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
        %first = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%bias : tensor<2x4xf32>) -> tensor<2x4xf32>
        %second = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%zeros : tensor<2x4xf32>) -> tensor<2x4xf32>
        %r = linalg.add ins(%first, %second : tensor<2x4xf32>, tensor<2x4xf32>) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
        return %r : tensor<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.fold_add_into_dest
      } : !transform.any_op
    check: |
      CHECK: %[[FIRST:[a-z0-9_]+]] = linalg.matmul
      CHECK: %[[SECOND:[a-z0-9_]+]] = linalg.matmul {{.*}} outs(%[[FIRST]] :
      CHECK-NEXT: return %[[SECOND]]
    execute: true

description: Recognizes a contraction in the sum of a product.
respell: true
cases:
  forms-a-contraction:
    payload: |
      func.func @f(%a: vector<3x4xf32>, %b: vector<3x4xf32>, %acc: vector<3xf32>) -> vector<3xf32> {
        %product = arith.mulf %a, %b : vector<3x4xf32>
        %r = vector.multi_reduction <add>, %product, %acc [1] : vector<3x4xf32> to vector<3xf32>
        return %r : vector<3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.reduction_to_contract
      } : !transform.any_op
    check: |
      CHECK: vector.contract {{.*}} iterator_types = ["parallel", "reduction"]{{.*}} %arg0, %arg1, %arg2
    execute: true

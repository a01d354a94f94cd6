description: Recognizes an outer product in a product of broadcasts.
respell: true
requires: transform.apply_patterns.vector.elementwise_to_vector
cases:
  forms-an-outer-product:
    payload: |
      func.func @f(%a: vector<3xf32>, %b: vector<4xf32>) -> vector<3x4xf32> {
        %rows = vector.broadcast %a : vector<3xf32> to vector<4x3xf32>
        %x = vector.transpose %rows, [1, 0] : vector<4x3xf32> to vector<3x4xf32>
        %y = vector.broadcast %b : vector<4xf32> to vector<3x4xf32>
        %r = arith.mulf %x, %y : vector<3x4xf32>
        return %r : vector<3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.elementwise_to_vector
      } : !transform.any_op
    check: |
      CHECK: vector.outerproduct %arg0, %arg1
    execute: true

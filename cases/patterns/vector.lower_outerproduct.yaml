description: Rewrites vector.outerproduct row by row.
respell: true
cases:
  uses-one-fma-for-each-row:
    payload: |
      func.func @f(%a: vector<3xf32>, %b: vector<4xf32>, %c: vector<3x4xf32>) -> vector<3x4xf32> {
        %r = vector.outerproduct %a, %b, %c : vector<3xf32>, vector<4xf32>
        return %r : vector<3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_outerproduct
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.fma %{{[^ ]+}}, %arg1, %{{[^ ]+}} : vector<4xf32>
      CHECK-NOT: vector.outerproduct
    execute: true

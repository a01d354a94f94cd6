description: Drops leading dimensions of size one from vector ops.
respell: true
cases:
  adds-flat-vectors:
    payload: |
      func.func @f(%a: vector<1x1x4xf32>, %b: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
        %r = arith.addf %a, %b : vector<1x1x4xf32>
        return %r : vector<1x1x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      } : !transform.any_op
    check: |
      CHECK: arith.addf %{{[^ ]+}}, %{{[^ ]+}} : vector<4xf32>
    execute: true

description: Unrolls vector.interleave to one dimension.
respell: true
requires: transform.apply_patterns.vector.lower_interleave
cases:
  interleaves-row-by-row:
    payload: |
      func.func @f(%a: vector<3x2xf32>, %b: vector<3x2xf32>) -> vector<3x4xf32> {
        %r = vector.interleave %a, %b : vector<3x2xf32> -> vector<3x4xf32>
        return %r : vector<3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_interleave
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.interleave %{{[^ ]+}}, %{{[^ ]+}} : vector<2xf32> -> vector<4xf32>
    execute: true

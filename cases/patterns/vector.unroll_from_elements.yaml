description: Unrolls vector.from_elements to one dimension.
respell: true
requires: transform.apply_patterns.vector.unroll_from_elements
cases:
  builds-row-by-row:
    payload: |
      func.func @f(%a: f32, %b: f32, %c: f32) -> vector<2x3xf32> {
        %r = vector.from_elements %a, %b, %c, %c, %a, %b : vector<2x3xf32>
        return %r : vector<2x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.unroll_from_elements
      } : !transform.any_op
    check: |
      CHECK: vector.from_elements %arg0, %arg1, %arg2 : vector<3xf32>
      CHECK: vector.from_elements %arg2, %arg0, %arg1 : vector<3xf32>
    execute: true

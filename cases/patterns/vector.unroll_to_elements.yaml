description: Unrolls vector.to_elements to one dimension.
respell: true
requires: transform.apply_patterns.vector.unroll_to_elements
cases:
  takes-apart-row-by-row:
    payload: |
      func.func @f(%v: vector<2x3xf32>) -> (f32, f32) {
        %e:6 = vector.to_elements %v : vector<2x3xf32>
        return %e#1, %e#5 : f32, f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.unroll_to_elements
      } : !transform.any_op
    check: |
      CHECK-COUNT-2: vector.to_elements %{{[^ ]+}} : vector<3xf32>
    execute: true

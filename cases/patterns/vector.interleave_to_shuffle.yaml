description: Rewrites a flat vector.interleave as a shuffle.
respell: true
requires: transform.apply_patterns.vector.interleave_to_shuffle
cases:
  takes-lanes-in-turn:
    payload: |
      func.func @f(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<6xf32> {
        %r = vector.interleave %a, %b : vector<3xf32> -> vector<6xf32>
        return %r : vector<6xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.interleave_to_shuffle
      } : !transform.any_op
    check: |
      CHECK: vector.shuffle %arg0, %arg1 [0, 3, 1, 4, 2, 5]
    execute: true

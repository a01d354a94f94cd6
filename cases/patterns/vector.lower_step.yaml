description: Replaces vector.step by a constant.
respell: true
requires: transform.apply_patterns.vector.lower_step
cases:
  spells-out-the-lane-numbers:
    payload: |
      func.func @f() -> vector<4xindex> {
        %r = vector.step : vector<4xindex>
        return %r : vector<4xindex>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_step index_bitwidth = 64
      } : !transform.any_op
    check: |
      CHECK: arith.constant dense<[0, 1, 2, 3]>
      CHECK-NOT: vector.step
    execute: true

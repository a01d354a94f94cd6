description: Rewrites the ops that build masks with simpler ones.
respell: true
cases:
  spells-out-a-constant-mask:
    payload: |
      func.func @f() -> vector<4xi1> {
        %r = vector.constant_mask [3] : vector<4xi1>
        return %r : vector<4xi1>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_masks
      } : !transform.any_op
    check: |
      CHECK: arith.constant dense<[true, true, true, false]>
    execute: true

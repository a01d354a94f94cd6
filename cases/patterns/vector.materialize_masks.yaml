description: Computes masks of one dimension by comparing indices.
respell: true
cases:
  compares-the-lane-numbers-with-the-bound:
    payload: |
      func.func @f(%n: index) -> vector<4xi1> {
        %r = vector.create_mask %n : vector<4xi1>
        return %r : vector<4xi1>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.materialize_masks
      } : !transform.any_op
    check: |
      CHECK: arith.constant dense<[0, 1, 2, 3]>
      CHECK: arith.cmpi
      CHECK-NOT: vector.create_mask
    execute: true

description: Drops the results of affine.min and affine.max that value bounds rule out.
respell: true
requires: transform.affine.simplify_min_max_affine_ops
cases:
  drops-a-bound-that-cannot-apply:
    payload: &payload |
      func.func @f(%n: index) -> index {
        %tile = affine.min affine_map<()[n] -> (8, n)>()[%n]
        %r = affine.max affine_map<()[tile] -> (tile, 12)>()[%tile]
        return %r : index
      }
    transform: |
      %max = transform.structured.match ops{["affine.max"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_min_max_affine_ops %max : !transform.any_op
    check: |
      CHECK: %[[C12:[a-z0-9_]+]] = arith.constant 12 : index
      CHECK-NOT: affine.max
      CHECK: return %[[C12]]
    execute: true

  fails-when-nothing-simplifies:
    payload: *payload
    transform: |
      %min = transform.structured.match ops{["affine.min"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_min_max_affine_ops %min : !transform.any_op
    diagnostics:
      - at: transform.affine.simplify_min_max_affine_ops
        error: the transform failed to simplify any of the target operations

  refuses-other-targets:
    payload: *payload
    transform: |
      %return = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_min_max_affine_ops %return : !transform.any_op
    diagnostics:
      - at: transform.affine.simplify_min_max_affine_ops
        error: target must be affine.min or affine.max

description: Simplifies affine.min and affine.max, given bounds that the script asserts.
respell: true
cases:
  decides-at-the-edges-of-the-bounds:
    description: The upper bound is exclusive. Of each pair, the bounds just decide the first op, and just miss the second.
    payload: &payload |
      func.func @f(%m: memref<?xf32>) -> (index, index, index, index) {
        %c0 = arith.constant 0 : index
        %n = memref.dim %m, %c0 : memref<?xf32>
        %a = affine.min affine_map<()[n] -> (n, 4)>()[%n]
        %b = affine.min affine_map<()[n] -> (n, 5)>()[%n]
        %c = affine.max affine_map<()[n] -> (n, 11)>()[%n]
        %d = affine.max affine_map<()[n] -> (n, 10)>()[%n]
        return %a, %b, %c, %d : index, index, index, index
      }
    transform: |
      %targets = transform.structured.match ops{["affine.min", "affine.max"]} in %root : (!transform.any_op) -> !transform.any_op
      %n = transform.structured.match ops{["memref.dim"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_bounded_affine_ops %targets with [%n : !transform.any_op] within [4] and [12] : !transform.any_op
    check: |
      CHECK-DAG: %[[C4:[a-z0-9_]+]] = arith.constant 4 : index
      CHECK-DAG: %[[C11:[a-z0-9_]+]] = arith.constant 11 : index
      CHECK-DAG: %[[MIN:[a-z0-9_]+]] = affine.min
      CHECK-DAG: %[[MAX:[a-z0-9_]+]] = affine.max
      CHECK: return %[[C4]], %[[MIN]], %[[C11]], %[[MAX]]
    execute: {shapes: [[7]]}

  refuses-other-targets:
    payload: *payload
    transform: |
      %n = transform.structured.match ops{["memref.dim"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_bounded_affine_ops %n with [] within [] and [] : !transform.any_op
    diagnostics:
      - at: transform.affine.simplify_bounded_affine_ops
        error: target must be affine.min or affine.max

  refuses-a-bounded-op-without-an-index-result:
    payload: *payload
    transform: |
      %targets = transform.structured.match ops{["affine.min"]} in %root : (!transform.any_op) -> !transform.any_op
      %return = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.simplify_bounded_affine_ops %targets with [%return : !transform.any_op] within [0] and [1]
          : !transform.any_op
    diagnostics:
      - at: transform.affine.simplify_bounded_affine_ops
        error: expected bounded value handle to point to one or multiple single-result index-typed ops

  refuses-a-missing-bound:
    payload: *payload
    transform: |
      transform.affine.simplify_bounded_affine_ops %root with [%root : !transform.any_op] within [] and [] : !transform.any_op
    diagnostics:
      - at: transform.affine.simplify_bounded_affine_ops
        error: incorrect number of lower bounds, expected 1 but found 0

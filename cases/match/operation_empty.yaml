description: match.operation_empty succeeds on a handle without ops.
respell: true
cases:
  finds-ops-outside-any-loop:
    description: Of the loops, only the outer one has no loop around it.
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      transform.named_sequence @is_outermost(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["scf.for"] : !transform.any_op
        %around = transform.get_parent_op %op {op_name = "scf.for", allow_empty_results}
            : (!transform.any_op) -> !transform.any_op
        transform.match.operation_empty %around : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @is_outermost in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "matched" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: matched
      CHECK: } {matched, outer}
      CHECK-NOT: matched

  fails-on-an-op:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.operation_empty %mul : !transform.any_op
    diagnostics:
      - at: transform.match.operation_empty
        error: operation is not empty

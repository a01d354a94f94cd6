description: sequence runs ops in order, and propagates or suppresses their silenceable failures.
respell: true
cases:
  binds-its-operand:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.sequence %mul : !transform.any_op failures(propagate) {
      ^bb0(%op: !transform.any_op):
        transform.annotate %op "seen" : !transform.any_op
      }
    python: |
      mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
      inner = transform.SequenceOp(transform.FailurePropagationMode.Propagate, [], mul.result)
      with ir.InsertionPoint(inner.body):
          transform.AnnotateOp(inner.bodyTarget, "seen")
          transform.YieldOp()
    check: |
      CHECK-NOT: seen
      CHECK: arith.mulf {{.*}} {seen}
      CHECK-NOT: seen

  binds-extra-operands:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.param.constant 4 : i64 -> !transform.param<i64>
      transform.sequence %mul, %cost : !transform.any_op, !transform.param<i64> failures(propagate) {
      ^bb0(%op: !transform.any_op, %value: !transform.param<i64>):
        transform.annotate %op "cost" = %value : !transform.any_op, !transform.param<i64>
      }
    check: |
      CHECK: arith.mulf {{.*}} {cost = 4 : i64}

  propagates-a-failure:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.sequence %root : !transform.any_op failures(propagate) {
      ^bb0(%op: !transform.any_op):
        transform.match.operation_name %op ["scf.for"] : !transform.any_op
      }
    diagnostics:
      - at: transform.match.operation_name
        error: wrong operation name

  suppresses-a-failure-and-goes-on:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.sequence %mul : !transform.any_op failures(suppress) {
      ^bb0(%op: !transform.any_op):
        %loop = transform.get_parent_op %op {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
        %count = transform.num_associations %loop : (!transform.any_op) -> !transform.param<i64>
        transform.annotate %op "reached" = %count : !transform.any_op, !transform.param<i64>
      }
    check: |
      CHECK: arith.mulf {{.*}} {reached = 0 : i64}

  needs-an-operand-when-nested:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.sequence %root : !transform.any_op failures(suppress) {
      ^bb0(%outer: !transform.any_op):
        transform.sequence failures(propagate) {
        ^bb0(%inner: !transform.any_op):
        }
      }
    diagnostics:
      - at: failures(propagate)
        error: expects operands to be provided for a nested op

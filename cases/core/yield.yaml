description: yield ends a region, and hands handles to the op around it.
respell: true
cases:
  keeps-the-order-of-its-operands:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %first, %second = transform.sequence %root
          : !transform.any_op -> !transform.any_op, !transform.any_op failures(propagate) {
      ^bb0(%scope: !transform.any_op):
        %mul = transform.structured.match ops{["arith.mulf"]} in %scope : (!transform.any_op) -> !transform.any_op
        %sub = transform.structured.match ops{["arith.subf"]} in %scope : (!transform.any_op) -> !transform.any_op
        transform.yield %sub, %mul : !transform.any_op, !transform.any_op
      }
      transform.annotate %first "first" : !transform.any_op
      transform.annotate %second "second" : !transform.any_op
    python: |
      inner = transform.SequenceOp(transform.FailurePropagationMode.Propagate, [root.type, root.type], root)
      with ir.InsertionPoint(inner.body):
          mul = structured.MatchOp.match_op_names(inner.bodyTarget, ["arith.mulf"])
          sub = structured.MatchOp.match_op_names(inner.bodyTarget, ["arith.subf"])
          transform.YieldOp([sub.result, mul.result])
      transform.AnnotateOp(inner.results[0], "first")
      transform.AnnotateOp(inner.results[1], "second")
    check: |
      CHECK: arith.mulf {{.*}} {second}
      CHECK: arith.subf {{.*}} {first}

  must-give-what-the-sequence-declares:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @forgets(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    diagnostics:
      - at: transform.yield
        error: expected terminator to have as many operands as the parent op has results

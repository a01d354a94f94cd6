description: named_sequence is a function of the transform dialect.
respell: true
cases:
  is-built-beside-the-entry-point:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
        transform.annotate %op "seen" : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.include @mark failures(propagate) (%mul) : (!transform.any_op) -> ()
        transform.yield
      }
    python: |
      with ir.InsertionPoint(root.owner.owner):
          readonly = {"transform.readonly": ir.UnitAttr.get()}
          mark = transform.NamedSequenceOp("mark", [transform.AnyOpType.get()], [], arg_attrs=[readonly])
      with ir.InsertionPoint(mark.body):
          transform.AnnotateOp(mark.bodyTarget, "seen")
          transform.YieldOp()
      mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
      transform.IncludeOp([], "mark", transform.FailurePropagationMode.Propagate, [mul])
    check: |
      CHECK-NOT: seen
      CHECK: arith.mulf {{.*}} {seen}
      CHECK-NOT: seen

  refuses-recursion:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @again(%op: !transform.any_op {transform.readonly}) {
        transform.include @again failures(propagate) (%op) : (!transform.any_op) -> ()
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    diagnostics:
      - at: transform.named_sequence @again
        error: recursion not allowed in named sequences

  refuses-to-consume-a-readonly-argument:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      transform.named_sequence @promote(%loop: !transform.any_op {transform.readonly}) {
        transform.loop.promote_if_one_iteration %loop : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    diagnostics:
      - at: transform.named_sequence @promote
        error: "argument #0 is consumed in the body but is not marked as such"

  a-called-sequence-must-mark-its-arguments:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @unmarked(%op: !transform.any_op) {
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.include @unmarked failures(propagate) (%root) : (!transform.any_op) -> ()
        transform.yield
      }
    diagnostics:
      ">=22":
        - at: transform.include
          error: TransformOpInterface requires memory effects on operands to be specified
      else:
        - at: transform.named_sequence @unmarked
          error: must provide consumed/readonly status for arguments of external or called ops

  a-declaration-must-mark-its-arguments:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence private @unmarked(!transform.any_op)
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    diagnostics:
      - at: private @unmarked
        error: must provide consumed/readonly status for arguments of external or called ops

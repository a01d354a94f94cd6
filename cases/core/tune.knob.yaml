description: tune.knob is a param that a tuner chooses from a set of options.
respell: true
requires: transform.tune.knob
cases:
  gives-the-selected-option:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.tune.knob<"size"> = 8 from options = [4, 8] -> !transform.param<i64>
      transform.annotate %mul "size" = %size : !transform.any_op, !transform.param<i64>
    python: |
      mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
      param = ir.Type.parse("!transform.param<i64>")
      size = tune.KnobOp(param, "size", [4, 8], selected=ir.Attribute.parse("8"))
      transform.AnnotateOp(mul, "size", param=size)
    check: |
      CHECK: arith.mulf {{.*}} {size = 8 : i64}

  fails-until-an-option-is-selected:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %layout = transform.tune.knob<"layout"> options = ["rows", "columns"] -> !transform.any_param
    diagnostics:
      - at: transform.tune.knob
        error: non-deterministic choice "layout" is only resolved through providing a `selected` attr

  refuses-a-selection-outside-the-options:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %layout = transform.tune.knob<"layout"> = "tiles" from options = ["rows", "columns"] -> !transform.any_param
    diagnostics:
      - at: transform.tune.knob
        error: provided `selected` attribute is not an element of `options` array of attributes

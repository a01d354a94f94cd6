description: debug.emit_param_as_remark shows a param's values in a remark.
respell: true
requires: transform.debug.emit_param_as_remark
cases:
  points-at-itself-by-default:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %size = transform.param.constant 12 : i64 -> !transform.param<i64>
      transform.debug.emit_param_as_remark %size : !transform.param<i64>
    diagnostics:
      - at: transform.debug.emit_param_as_remark
        remark: "12 : i64"
    unchanged: true

  lists-all-values-after-the-message:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %rows = transform.param.constant 4 : i64 -> !transform.param<i64>
      %columns = transform.param.constant 6 : i64 -> !transform.param<i64>
      %sizes = transform.merge_handles %rows, %columns : !transform.param<i64>
      transform.debug.emit_param_as_remark %sizes, "sizes" : !transform.param<i64>
    diagnostics:
      - at: transform.debug.emit_param_as_remark
        remark: "sizes 4 : i64, 6 : i64"
    unchanged: true

  points-at-each-op-of-the-anchor:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %adds : (!transform.any_op) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %count, "one of" at %adds : !transform.param<i64>, !transform.any_op
    diagnostics:
      - at: "%sum ="
        remark: "one of 2 : i64"
      - at: "%again ="
        remark: "one of 2 : i64"
    unchanged: true

  is-built-with-an-anchor:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.param.constant 4 : i64 -> !transform.param<i64>
      transform.debug.emit_param_as_remark %cost, "cost" at %mul : !transform.param<i64>, !transform.any_op
    python:
      ">=21": |
        mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
        cost = transform.ParamConstantOp(ir.Type.parse("!transform.param<i64>"), ir.Attribute.parse("4"))
        debug.EmitParamAsRemarkOp(cost, anchor=mul, message="cost")
      else: null  # these bindings lack the builder
    diagnostics:
      - at: "%product ="
        remark: "cost 4 : i64"
    unchanged: true

description: debug.emit_remark_at emits a remark at each op or value of a handle.
respell: true
requires: transform.debug.emit_remark_at
cases:
  points-at-each-op:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.debug.emit_remark_at %adds, "a sum" : !transform.any_op
    diagnostics:
      - at: "%sum ="
        remark: a sum
      - at: "%again ="
        remark: a sum
    unchanged: true

  is-built-from-a-handle-and-text:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.debug.emit_remark_at %mul, "a product" : !transform.any_op
    python:
      ">=21": |
        debug.EmitRemarkAtOp(structured.MatchOp.match_op_names(root, ["arith.mulf"]), "a product")
      else: null  # these bindings lack the builder
    diagnostics:
      - at: "%product ="
        remark: a product
    unchanged: true

  describes-a-value:
    payload-file: ../payloads/scalar-two-results.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulsi_extended"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %high = transform.get_result %mul[1] : (!transform.any_op) -> !transform.any_value
      transform.debug.emit_remark_at %high, "the high half" : !transform.any_value
    diagnostics:
      - at: "%low, %high ="
        remark: the high half
      - at: "%low, %high ="
        note: "value handle points to an op result #1"
    unchanged: true

  describes-a-block-argument:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %factor = transform.get_operand %mul[1] : (!transform.any_op) -> !transform.any_value
      transform.debug.emit_remark_at %factor, "the factor" : !transform.any_value
    diagnostics:
      - at: func.func @chain
        remark: the factor
      - at: func.func @chain
        note: "value handle points to a block argument #1 in block #0 in region #0"
    unchanged: true

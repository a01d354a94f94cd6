description: elemental_bitwidth captures the width of a value's elements.
respell: true
cases:
  gives-the-width-of-each-operand:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %input = transform.get_operand %matmul[1] : (!transform.any_op) -> !transform.any_value
      %init = transform.get_operand %matmul[2] : (!transform.any_op) -> !transform.any_value
      %narrow = transform.match.structured.elemental_bitwidth %input : (!transform.any_value) -> !transform.param<i64>
      %wide = transform.match.structured.elemental_bitwidth %init : (!transform.any_value) -> !transform.param<i64>
      transform.annotate %matmul "init" = %wide : !transform.any_op, !transform.param<i64>
      transform.annotate %matmul "input" = %narrow : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matmul {init = 32 : i64, input = 16 : i64}

  fails-on-an-index:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %six = transform.structured.match ops{["arith.constant"]} attributes {value = 6 : index} in %root
          : (!transform.any_op) -> !transform.any_op
      %index = transform.get_result %six[0] : (!transform.any_op) -> !transform.any_value
      %width = transform.match.structured.elemental_bitwidth %index : (!transform.any_value) -> !transform.param<i64>
    diagnostics:
      - at: elemental_bitwidth
        error: "unsupported type for bitwidth extraction: 'index'"

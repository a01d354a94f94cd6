description: Finds the XeGPU descriptor that a value was loaded through.
respell: true
requires: transform.xegpu.get_desc_op
cases:
  follows-an-operand-to-its-descriptor:
    payload-file: ../payloads/xegpu-tile-loop.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile = transform.get_operand %add[0] : (!transform.any_op) -> !transform.any_value
      %descriptor = transform.xegpu.get_desc_op %tile : (!transform.any_value) -> !transform.any_op
      transform.annotate %descriptor "found" : !transform.any_op
    check: |
      CHECK: xegpu.create_nd_tdesc %arg0 {found}

description: Records the XeGPU layout of an operand or result on its op.
respell: true
requires: transform.xegpu.set_op_layout_attr
cases:
  annotates-an-operand:
    payload-file: ../payloads/xegpu-tile-loop.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.xegpu.set_op_layout_attr %add index = 1 sg_layout = [2, 4] sg_data = [16, 8] : !transform.any_op
    check: |
      CHECK: arith.addf {{.*}} {layout_operand_1 = #xegpu.layout<sg_layout = [2, 4], sg_data = [16, 8]>}

description: Gives an XeGPU descriptor its layout over subgroups.
respell: true
requires: transform.xegpu.set_desc_layout
cases:
  puts-the-layout-in-the-type:
    payload-file: ../payloads/xegpu-tile-loop.mlir
    transform: |
      %descriptor = transform.structured.match ops{["xegpu.create_nd_tdesc"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.xegpu.set_desc_layout %descriptor sg_layout = [2, 4] sg_data = [16, 8]
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: xegpu.create_nd_tdesc {{.*}} #xegpu.layout<sg_layout = [2, 4], sg_data = [16, 8]>

  refuses-other-ops:
    payload-file: ../payloads/xegpu-tile-loop.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.xegpu.set_desc_layout %add sg_layout = [] sg_data = [] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.xegpu.set_desc_layout
        error: "Expected a xegpu.create_nd_desc op, but got: arith.addf"

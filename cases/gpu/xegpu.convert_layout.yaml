description: Inserts a conversion between two XeGPU layouts.
respell: true
requires: transform.xegpu.convert_layout
cases:
  converts-a-value-before-its-use:
    payload-file: ../payloads/xegpu-tile-loop.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile = transform.get_operand %add[0] : (!transform.any_op) -> !transform.any_value
      %convert = transform.xegpu.convert_layout %tile input_sg_layout = [2, 4] input_sg_data = [16, 8]
          target_sg_layout = [4, 2] target_sg_data = [8, 16] : (!transform.any_value) -> !transform.any_op
    check: |
      CHECK: %[[TILE:[a-z0-9_]+]] = xegpu.load_nd
      CHECK-NEXT: %[[NEW:[a-z0-9_]+]] = xegpu.convert_layout %[[TILE]]
      CHECK-SAME: input_layout = #xegpu.layout<sg_layout = [2, 4], sg_data = [16, 8]>
      CHECK-SAME: target_layout = #xegpu.layout<sg_layout = [4, 2], sg_data = [8, 16]>
      CHECK-NEXT: arith.addf %[[NEW]],

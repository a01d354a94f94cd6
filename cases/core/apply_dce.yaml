description: apply_dce removes ops without uses or effects inside the target.
respell: true
cases:
  removes-a-dead-chain-and-keeps-the-store:
    payload: &dead |
      func.func @dead(%data: memref<4xf32>, %a: f32) {
        %c0 = arith.constant 0 : index
        %x = memref.load %data[%c0] : memref<4xf32>
        %unused = arith.mulf %x, %a : f32
        memref.store %a, %data[%c0] : memref<4xf32>
        return
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_dce to %func : !transform.any_op
    check: |
      CHECK: arith.constant 0
      CHECK-NEXT: memref.store
      CHECK-NEXT: return
    execute: true

  drops-removed-ops-from-handles:
    payload: *dead
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %ops = transform.structured.match ops{["arith.mulf", "memref.store"]} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.apply_dce to %func : !transform.any_op
      %count = transform.num_associations %ops : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %func "left" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {left = 1 : i64}

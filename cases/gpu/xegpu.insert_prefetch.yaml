description: Prefetches the tiles that later iterations of a loop load.
respell: true
requires: transform.xegpu.insert_prefetch
cases:
  prefetches-two-steps-ahead:
    payload-file: ../payloads/xegpu-tile-loop.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile = transform.get_operand %add[0] : (!transform.any_op) -> !transform.any_value
      %descriptor = transform.xegpu.insert_prefetch %tile nb_prefetch = 2 : (!transform.any_value) -> !transform.any_op
    check: |
      CHECK-COUNT-2: xegpu.prefetch_nd
      CHECK-NOT: xegpu.prefetch_nd
      CHECK: scf.for {{.*}} iter_args
      CHECK: xegpu.prefetch_nd
      CHECK: xegpu.load_nd

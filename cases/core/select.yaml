description: select keeps the ops of a handle that have a name.
respell: true
cases:
  keeps-the-ops-of-that-name:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %ops = transform.structured.match ops{["arith.addf", "arith.mulf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %mul = transform.select "arith.mulf" in %ops : (!transform.any_op) -> !transform.any_op
      transform.annotate %mul "kept" : !transform.any_op
    check: |
      CHECK-NOT: kept
      CHECK: arith.mulf {{.*}} {kept}
      CHECK-NOT: kept

  does-not-look-inside-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %mul = transform.select "arith.mulf" in %func : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %mul : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %func "count" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {count = 0 : i64}

description: annotate puts an attribute on payload ops.
respell: true
cases:
  adds-a-unit-attribute-to-each-op:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.annotate %adds "seen" : !transform.any_op
    check: |
      CHECK-NOT: seen
      CHECK: arith.addf %arg0, %arg1 {seen}
      CHECK-NOT: seen
      CHECK: arith.addf %1, %arg0 {seen}
      CHECK-NOT: seen
    execute: true

  gives-one-value-to-all-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.param.constant 7 : i64 -> !transform.param<i64>
      transform.annotate %adds "cost" = %cost : !transform.any_op, !transform.param<i64>
    check: |
      CHECK-COUNT-2: arith.addf {{.*}} {cost = 7 : i64}

  pairs-values-with-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %first = transform.param.constant 3 : i64 -> !transform.param<i64>
      %second = transform.param.constant 5 : i64 -> !transform.param<i64>
      %costs = transform.merge_handles %first, %second : !transform.param<i64>
      transform.annotate %adds "cost" = %costs : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: arith.addf {{.*}} {cost = 3 : i64}
      CHECK: arith.addf {{.*}} {cost = 5 : i64}

  replaces-an-attribute-of-the-same-name:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      %depth = transform.param.constant 2 : i64 -> !transform.param<i64>
      transform.annotate %loop "inner" = %depth : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: } {inner = 2 : i64}

  refuses-more-values-than-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.num_associations %mul : (!transform.any_op) -> !transform.param<i64>
      %costs = transform.merge_handles %cost, %cost : !transform.param<i64>
      transform.annotate %mul "cost" = %costs : !transform.any_op, !transform.param<i64>
    diagnostics:
      - at: transform.annotate
        error: parameter and target have different payload lengths (2 vs 1)

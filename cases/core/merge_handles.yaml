description: merge_handles concatenates handles.
respell: true
cases:
  keeps-the-order-of-its-operands:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %both = transform.merge_handles %sub, %mul : !transform.any_op
      %first, %second = transform.split_handle %both : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %first "first" : !transform.any_op
      transform.annotate %second "second" : !transform.any_op
    check: |
      CHECK: arith.mulf {{.*}} {second}
      CHECK: arith.subf {{.*}} {first}

  keeps-duplicates:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %merged = transform.merge_handles %adds, %adds : !transform.any_op
      %count = transform.num_associations %merged : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %merged "held" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK-COUNT-2: arith.addf {{.*}} {held = 4 : i64}

  drops-duplicates-when-told:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %merged = transform.merge_handles deduplicate %adds, %adds : !transform.any_op
      %count = transform.num_associations %merged : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %merged "held" = %count : !transform.any_op, !transform.param<i64>
    python: |
      adds = structured.MatchOp.match_op_names(root, ["arith.addf"])
      merged = transform.MergeHandlesOp([adds, adds], deduplicate=True)
      count = transform.NumAssociationsOp(ir.Type.parse("!transform.param<i64>"), merged)
      transform.AnnotateOp(merged, "held", param=count)
    check: |
      CHECK-COUNT-2: arith.addf {{.*}} {held = 2 : i64}

  drops-equal-params:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.param.constant 3 : i64 -> !transform.param<i64>
      %equal = transform.param.constant 3 : i64 -> !transform.param<i64>
      %merged = transform.merge_handles deduplicate %cost, %equal : !transform.param<i64>
      transform.annotate %mul "cost" = %merged : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: arith.mulf {{.*}} {cost = 3 : i64}

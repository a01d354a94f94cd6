description: replicate repeats handles as often as another handle has ops.
respell: true
cases:
  repeats-the-whole-list:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %others = transform.structured.match ops{["arith.mulf", "arith.subf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %repeated = transform.replicate num(%adds) %others : !transform.any_op, !transform.any_op
      %parts:4 = transform.split_handle %repeated
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %parts#2 "third" : !transform.any_op
    python: |
      adds = structured.MatchOp.match_op_names(root, ["arith.addf"])
      others = structured.MatchOp.match_op_names(root, ["arith.mulf", "arith.subf"])
      repeated = transform.ReplicateOp(adds, [others])
      parts = transform.SplitHandleOp([root.type] * 4, repeated)
      transform.AnnotateOp(parts.results[2], "third")
    check: |
      CHECK-NOT: third
      CHECK: arith.mulf {{.*}} {third}
      CHECK-NOT: third

  repeats-a-param:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.param.constant 6 : i64 -> !transform.param<i64>
      %costs = transform.replicate num(%adds) %cost : !transform.any_op, !transform.param<i64>
      %count = transform.num_associations %costs : (!transform.param<i64>) -> !transform.param<i64>
      transform.annotate %adds "cost" = %costs : !transform.any_op, !transform.param<i64>
      transform.annotate %adds "count" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK-COUNT-2: arith.addf {{.*}} {cost = 6 : i64, count = 2 : i64}

description: foreach runs its body once for each element of its operands.
respell: true
cases:
  sees-one-op-at-a-time:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %adds : !transform.any_op {
      ^bb0(%add: !transform.any_op):
        %count = transform.num_associations %add : (!transform.any_op) -> !transform.param<i64>
        transform.annotate %add "held" = %count : !transform.any_op, !transform.param<i64>
      }
    check: |
      CHECK-COUNT-2: arith.addf {{.*}} {held = 1 : i64}

  concatenates-what-the-body-yields:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %users = transform.foreach %adds : !transform.any_op -> !transform.any_op {
      ^bb0(%add: !transform.any_op):
        %user = transform.get_consumers_of_result %add[0] : (!transform.any_op) -> !transform.any_op
        transform.yield %user : !transform.any_op
      }
      transform.annotate %users "user" : !transform.any_op
    check: |
      CHECK-NOT: user
      CHECK: arith.mulf {{.*}} {user}
      CHECK-NOT: user
      CHECK: arith.subf {{.*}} {user}
      CHECK-NOT: user

  is-built-with-its-block:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %mul : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.annotate %op "seen" : !transform.any_op
      }
    python:
      ">=22, not iree-3.8, not iree-3.9": |
        mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
        each = transform.ForeachOp([], [mul.result])
        with ir.InsertionPoint(each.body):
            transform.AnnotateOp(each.bodyTargets[0], "seen")
            transform.YieldOp()
      else: null  # these bindings lack the builder
    check: |
      CHECK-NOT: seen
      CHECK: arith.mulf {{.*}} {seen}
      CHECK-NOT: seen

  zips-ops-with-params:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %first = transform.param.constant 3 : i64 -> !transform.param<i64>
      %second = transform.param.constant 5 : i64 -> !transform.param<i64>
      %costs = transform.merge_handles %first, %second : !transform.param<i64>
      transform.foreach %adds, %costs : !transform.any_op, !transform.param<i64> {
      ^bb0(%add: !transform.any_op, %cost: !transform.param<i64>):
        transform.annotate %add "cost" = %cost : !transform.any_op, !transform.param<i64>
      }
    diagnostics:
      not foreach-zips: [{at: transform.foreach, error: "expected ':'"}]
      else: []
    check: |
      CHECK: arith.addf {{.*}} {cost = 3 : i64}
      CHECK: arith.addf {{.*}} {cost = 5 : i64}

  refuses-operands-of-different-lengths:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %adds, %mul : !transform.any_op, !transform.any_op {
      ^bb0(%a: !transform.any_op, %b: !transform.any_op):
      }
    diagnostics:
      not foreach-zips: [{at: transform.foreach, error: "expected ':'"}]
      else:
        - at: transform.foreach
          error: prior targets' payload size (2) differs from payload size (1)

  stops-at-the-shortest-operand:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %cost = transform.param.constant 3 : i64 -> !transform.param<i64>
      transform.foreach %adds, %cost with_zip_shortest : !transform.any_op, !transform.param<i64> {
      ^bb0(%add: !transform.any_op, %each: !transform.param<i64>):
        transform.annotate %add "cost" = %each : !transform.any_op, !transform.param<i64>
      }
    diagnostics:
      not foreach-zip-shortest-keyword: [{at: transform.foreach, error: "expected ':'"}]
      else: []
    check: |
      CHECK-NOT: cost
      CHECK: arith.addf %arg0, %arg1 {cost = 3 : i64}
      CHECK-NOT: cost

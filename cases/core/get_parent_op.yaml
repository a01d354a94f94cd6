description: get_parent_op goes from ops to the ops around them.
respell: true
cases:
  finds-the-closest-parent:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %parent = transform.get_parent_op %mul : (!transform.any_op) -> !transform.any_op
      transform.annotate %parent "parent" : !transform.any_op
    check: |
      CHECK-NOT: parent
      CHECK: } {inner, parent}
      CHECK-NOT: parent

  finds-the-nth-parent-of-a-name:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %parent = transform.get_parent_op %mul {op_name = "scf.for", nth_parent = 2}
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %parent "parent" : !transform.any_op
    python: |
      mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
      parent = transform.GetParentOp(transform.AnyOpType.get(), mul, op_name="scf.for", nth_parent=2)
      transform.AnnotateOp(parent, "parent")
    check: |
      CHECK-NOT: parent
      CHECK: } {outer, parent}
      CHECK-NOT: parent

  finds-the-isolated-parent:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %parent = transform.get_parent_op %mul {isolated_from_above} : (!transform.any_op) -> !transform.any_op
      transform.annotate %parent "parent" : !transform.any_op
    check: |
      CHECK-NOT: parent
      CHECK: func.func @nest({{.*}} attributes {parent}
      CHECK-NOT: parent

  repeats-a-shared-parent-unless-told:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %each = transform.get_parent_op %adds : (!transform.any_op) -> !transform.any_op
      %once = transform.get_parent_op %adds {deduplicate} : (!transform.any_op) -> !transform.any_op
      %each_count = transform.num_associations %each : (!transform.any_op) -> !transform.param<i64>
      %once_count = transform.num_associations %once : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %once "each" = %each_count : !transform.any_op, !transform.param<i64>
      transform.annotate %once "once" = %once_count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {each = 2 : i64, once = 1 : i64}

  may-find-nothing:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.get_parent_op %mul {op_name = "scf.for", allow_empty_results}
          : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %loops : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %mul "loops" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: arith.mulf {{.*}} {loops = 0 : i64}

  fails-without-such-a-parent:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %loop = transform.get_parent_op %mul {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.get_parent_op
        error: could not find a parent op that matches all requirements

description: tune.alternatives runs the one region that a tuner has selected.
respell: true
requires: transform.tune.alternatives
cases:
  runs-only-the-selected-region:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %chosen = transform.tune.alternatives<"target"> selected_region = 1 -> !transform.any_op {
        %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.yield %mul : !transform.any_op
      }, {
        %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.yield %sub : !transform.any_op
      }
      transform.annotate %chosen "chosen" : !transform.any_op
    python: |
      choice = tune.AlternativesOp([root.type], "target", 2, selected_region=1)
      for region, name in zip(choice.regions, ["arith.mulf", "arith.subf"]):
          with ir.InsertionPoint(region.blocks[0]):
              transform.YieldOp(structured.MatchOp.match_op_names(root, [name]))
      transform.AnnotateOp(choice, "chosen")
    check: |
      CHECK-NOT: chosen
      CHECK: arith.subf {{.*}} {chosen}
      CHECK-NOT: chosen

  takes-the-selection-from-a-param:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %index = transform.param.constant 1 : i64 -> !transform.param<i64>
      transform.tune.alternatives<"mark"> selected_region = %index : !transform.param<i64> {
        transform.yield
      }, {
        transform.annotate %mul "second" : !transform.any_op
      }
    check: |
      CHECK: arith.mulf {{.*}} {second}

  fails-until-a-region-is-selected:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.tune.alternatives<"mark"> {
        transform.yield
      }, {
        transform.yield
      }
    diagnostics:
      - at: transform.tune.alternatives
        error: non-deterministic choice "mark" is only resolved through providing a `selected_region` attr/param

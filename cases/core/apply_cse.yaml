description: apply_cse merges equal ops inside the target.
respell: true
cases:
  merges-equal-products:
    payload-file: ../payloads/scalar-redundant.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_cse to %func : !transform.any_op
    check: |
      CHECK: %[[P:.+]] = arith.muli
      CHECK-NEXT: %[[S:.+]] = arith.addi %[[P]],
      CHECK-NEXT: arith.shli %[[S]], %[[P]]

  keeps-handles-to-merged-ops:
    description: A handle to both products then holds the survivor twice.
    payload-file: ../payloads/scalar-redundant.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %products = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_cse to %func : !transform.any_op
      %count = transform.num_associations %products : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %products "held" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK-NOT: arith.muli
      CHECK: arith.muli {{.*}} {held = 2 : i64}
      CHECK-NOT: arith.muli

  leaves-different-ops-alone:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_cse to %func : !transform.any_op
    unchanged: true

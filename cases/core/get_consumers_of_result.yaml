description: get_consumers_of_result goes from an op to the users of one result.
respell: true
cases:
  finds-every-user:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %users = transform.get_consumers_of_result %mul[0] : (!transform.any_op) -> !transform.any_op
      transform.annotate %users "user" : !transform.any_op
    check: |
      CHECK-NOT: user
      CHECK: arith.addf %1, %arg0 {user}
      CHECK-NOT: user
      CHECK: arith.subf {{.*}} {user}
      CHECK-NOT: user

  tells-results-apart:
    payload-file: ../payloads/scalar-two-results.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulsi_extended"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %users = transform.get_consumers_of_result %mul[1] : (!transform.any_op) -> !transform.any_op
      transform.annotate %users "user" : !transform.any_op
    check: |
      CHECK-NOT: user
      CHECK: arith.xori {{.*}} {user}
      CHECK-NOT: user

  refuses-several-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %users = transform.get_consumers_of_result %adds[0] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.get_consumers_of_result
        error: handle must be mapped to exactly one payload op

  refuses-a-missing-result:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %users = transform.get_consumers_of_result %mul[1] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.get_consumers_of_result
        error: result number overflow

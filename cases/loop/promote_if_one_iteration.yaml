description: loop.promote_if_one_iteration replaces a loop that runs once by its body.
respell: true
cases:
  inlines-the-body:
    payload-file: ../payloads/loop-once.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %loop : !transform.any_op
    check: |
      CHECK-NOT: scf.for
      CHECK: %[[X:.+]] = memref.load %arg0[%c2]
      CHECK-NEXT: %[[SUM:.+]] = arith.addf %arg1, %[[X]]
      CHECK-NEXT: return %[[SUM]]
    execute: true

  leaves-a-longer-loop:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %loop : !transform.any_op
    unchanged: true

  refuses-what-is-no-loop:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %add : !transform.any_op
    diagnostics:
      - at: transform.loop.promote_if_one_iteration
        error: transform applied to the wrong op kind

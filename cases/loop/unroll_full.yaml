description: loop.unroll_full replaces a loop by one copy of its body for each iteration.
respell: true
requires: transform.loop.unroll_full
cases:
  removes-the-loop:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_full %loop : !transform.any_op
    python: |
      loop.LoopUnrollFullOp(structured.MatchOp.match_op_names(root, ["scf.for"]))
    check: |
      CHECK-NOT: scf.for
      CHECK-COUNT-6: arith.addf
      CHECK-NEXT: return
    execute: true

  unrolls-an-affine-loop:
    payload-file: ../payloads/loop-affine-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["affine.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_full %loop : !transform.any_op
    check: |
      CHECK: affine.for {{.*}} = 0 to 4 {
      CHECK-NOT: affine.for
      CHECK-COUNT-6: arith.mulf
    execute: true

  refuses-a-dynamic-range:
    payload-file: ../payloads/loop-dynamic.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_full %loop : !transform.any_op
    diagnostics:
      - at: transform.loop.unroll_full
        error: failed to fully unroll

description: loop.coalesce_nested turns a nest into one loop, even with ops between its loops.
respell: true
requires: transform.loop.coalesce_nested
cases:
  coalesces-a-perfect-nest:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %nest = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.coalesce_nested %nest : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for {{.*}} = %c0 to %c24 step %c1 {
      CHECK-NOT: scf.for
    pipeline: canonicalize
    execute: true

  coalesces-an-imperfect-nest:
    payload-file: ../payloads/loop-imperfect-nest.mlir
    transform: |
      %nest = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.coalesce_nested %nest : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for {{.*}} = %c0 to %c24 step %c1 {
      CHECK-NOT: scf.for
    pipeline: canonicalize
    execute: true

  refuses-a-single-loop:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %single = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.coalesce_nested %single : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.coalesce_nested
        error: need at least 2 nested loops to coalesce

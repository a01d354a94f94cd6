description: loop.unroll_and_jam unrolls an outer loop, and merges the copies of its inner loop.
respell: true
requires: transform.loop.unroll_and_jam
cases:
  keeps-one-inner-loop:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} to %c4 step %c2{{[_0-9]*}} {
      CHECK: scf.for {{.*}} to %c6 step %c1 {
      CHECK-NOT: scf.for
      CHECK: arith.mulf
      CHECK-NOT: scf.for
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
    execute: true

  jams-an-affine-nest:
    payload-file: ../payloads/loop-affine-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["affine.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    check: |
      CHECK: affine.for {{.*}} = 0 to 4 step 2 {
      CHECK-NEXT: affine.for {{.*}} = 0 to 6 {
      CHECK-COUNT-2: arith.mulf
      CHECK-NOT: affine.for
    execute: true

  refuses-a-factor-that-does-not-divide:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_and_jam %loop {factor = 3} : !transform.any_op
    diagnostics:
      - at: transform.loop.unroll_and_jam
        error: failed to unroll and jam

  refuses-what-is-no-loop:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll_and_jam %mul {factor = 2} : !transform.any_op
    diagnostics:
      - at: transform.loop.unroll_and_jam
        error: failed to unroll and jam, incorrect type of payload

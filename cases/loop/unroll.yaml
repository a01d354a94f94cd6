description: loop.unroll repeats a loop's body, and multiplies its step.
respell: true
cases:
  multiplies-the-step:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %loop {factor = 2} : !transform.any_op
    python:
      not iree-20240226.813: |
        loop.LoopUnrollOp(structured.MatchOp.match_op_names(root, ["scf.for"]), factor=2)
      else: null  # these bindings lack the builder
    check: |
      CHECK: scf.for {{.*}} to %c10 step %c2 {
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
      CHECK-NOT: scf.for
    execute: true

  keeps-the-remainder-loop:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %loop {factor = 4} : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} = %c0 to %c8 step %c4 {
      CHECK-COUNT-4: arith.mulf
      CHECK: scf.for {{.*}} = %c8 to %c10 step %c1 {
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
    execute: true

  removes-a-loop-that-is-unrolled-in-full:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %loop {factor = 6} : !transform.any_op
    check: |
      CHECK-NOT: scf.for
      CHECK-COUNT-6: arith.addf
      CHECK-NEXT: return
    execute: true

  threads-the-carried-value:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %loop {factor = 2} : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} step %c2 iter_args(%[[SUM:.+]] = %arg1)
      CHECK: %[[ONCE:.+]] = arith.addf %[[SUM]],
      CHECK: %[[TWICE:.+]] = arith.addf %[[ONCE]],
      CHECK-NEXT: scf.yield %[[TWICE]]
    execute: true

  computes-the-split-of-a-dynamic-range:
    payload-file: ../payloads/loop-dynamic.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %loop {factor = 2} : !transform.any_op
    check: |
      CHECK: arith.remsi
      CHECK: scf.for {{.*}} = %c0 to %[[SPLIT:.+]] step
      CHECK-COUNT-2: arith.mulf
      CHECK-NOT: arith.mulf
      CHECK: scf.for {{.*}} = %[[SPLIT]] to %dim step %c3 {
    execute: true

  unrolls-an-affine-loop:
    payload-file: ../payloads/loop-affine-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["affine.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %loop {factor = 3} : !transform.any_op
    check: |
      CHECK: affine.for {{.*}} = 0 to 6 step 3 {
      CHECK-COUNT-3: arith.mulf
    execute: true

  refuses-what-is-no-loop:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %mul {factor = 2} : !transform.any_op
    diagnostics:
      - at: transform.loop.unroll
        error: failed to unroll

  refuses-a-factor-of-zero:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      transform.loop.unroll %root {factor = 0} : !transform.any_op
    diagnostics:
      - at: transform.loop.unroll
        error: attribute 'factor' failed to satisfy constraint

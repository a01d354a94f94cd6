description: loop.peel splits the last, partial iteration off a loop, or the first.
respell: true
cases:
  splits-off-the-partial-iteration:
    description: The main loop's tiles become static.
    payload: &tiled |
      func.func @fill(%data: memref<10xf32>, %value: f32) {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c10 = arith.constant 10 : index
        scf.for %i = %c0 to %c10 step %c4 {
          %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%c10]
          %tile = memref.subview %data[%i] [%size] [1] : memref<10xf32> to memref<?xf32, strided<[1], offset: ?>>
          linalg.fill ins(%value : f32) outs(%tile : memref<?xf32, strided<[1], offset: ?>>)
        }
        return
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %main, %rest = transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.annotate %main "main" : !transform.any_op
      transform.annotate %rest "rest" : !transform.any_op
    python:
      not iree-20240226.813: |
        target = structured.MatchOp.match_op_names(transform.OperationType.get("scf.for"), root, ["scf.for"])
        peel = loop.LoopPeelOp(root.type, root.type, target)
        transform.AnnotateOp(peel.peeled_loop, "main")
        transform.AnnotateOp(peel.remainder_loop, "rest")
      else: null  # these bindings lack the builder
    check: |
      CHECK: scf.for {{.*}} = %c0 to %c8 step %c4 {
      CHECK-NOT: affine.min
      CHECK: } {main}
      CHECK-NEXT: scf.for {{.*}} = %c8 to %c10 step %c4 {
      CHECK: } {rest}
    execute: true

  splits-off-the-first-iteration:
    payload: *tiled
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %others, %first = transform.loop.peel %loop {peel_front = true}
          : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.annotate %first "first" : !transform.any_op
      transform.annotate %others "others" : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} = %c0 to %[[SPLIT:c4[_0-9]*]] step %c4 {
      CHECK: } {first}
      CHECK-NEXT: scf.for {{.*}} = %[[SPLIT]] to %c10 step %c4 {
      CHECK: } {others}
    execute: true

  computes-the-split-of-a-dynamic-range:
    payload-file: ../payloads/loop-dynamic.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %main, %rest = transform.loop.peel %loop {peel_front = false, fail_if_already_divisible = true}
          : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} = %c0 to %[[SPLIT:[0-9]+]] step %c3 {
      CHECK: scf.for {{.*}} = %[[SPLIT]] to %dim step %c3 {
    execute: true

  guards-the-partial-iteration-with-an-if:
    payload-file: ../payloads/loop-dynamic.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %main, %rest = transform.loop.peel %loop partial_as_if = true
          : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.annotate %rest "rest" : !transform.any_op
    diagnostics:
      not loop-peel-partial-as-if: [{at: partial_as_if, error: "expected ':'"}]
      else: []
    check: |
      CHECK: scf.for
      CHECK-NOT: scf.for
      CHECK: scf.if
      CHECK: } {rest}
    execute: true

  fails-if-the-step-divides-the-range:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %main, %rest = transform.loop.peel %loop {fail_if_already_divisible = true}
          : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.loop.peel
        error: failed to peel the last iteration

  fails-to-peel-the-only-iteration:
    payload-file: ../payloads/loop-once.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %others, %first = transform.loop.peel %loop {peel_front = true}
          : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.loop.peel
        error: failed to peel the first iteration

description: loop.outline moves a loop into a function of its own.
respell: true
cases:
  replaces-the-loop-by-a-call:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %function, %call = transform.loop.outline %loop {func_name = "kernel"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %function "outlined" : !transform.any_op
      transform.annotate %call "site" : !transform.any_op
    python:
      not iree-20240226.813: |
        target = structured.MatchOp.match_op_names(root, ["scf.for"])
        outline = loop.LoopOutlineOp(root.type, root.type, target, func_name="kernel")
        transform.AnnotateOp(outline.function, "outlined")
        transform.AnnotateOp(outline.call, "site")
      else: null  # these bindings lack the builder
    check: |
      CHECK: func.func @kernel({{.*}}) -> f32 attributes {outlined}
      CHECK: scf.for
      CHECK-LABEL: func.func @sum(
      CHECK-NOT: scf.for
      CHECK: call @kernel({{.*}}) {site}
    execute: true

  gives-each-loop-its-own-function:
    payload-file: ../payloads/loop-chained.mlir
    transform: |
      %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %functions, %calls = transform.loop.outline %loops {func_name = "kernel"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: func.func @kernel(
      CHECK: arith.addf
      CHECK: func.func @kernel_0(
      CHECK: arith.mulf
      CHECK: call @kernel(
      CHECK: call @kernel_0(
    execute: true

  renames-on-a-clash:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %function, %call = transform.loop.outline %loop {func_name = "sum"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: func.func @[[NAME:sum_[0-9]+]](
      CHECK: func.func @sum(
      CHECK: call @[[NAME]](
    execute: true

  refuses-an-op-without-a-region:
    payload-file: ../payloads/loop-sum.mlir
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %function, %call = transform.loop.outline %add {func_name = "kernel"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.loop.outline
        error: failed to outline

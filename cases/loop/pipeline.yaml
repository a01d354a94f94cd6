description: loop.pipeline overlaps a loop's iterations, with a prologue and an epilogue.
respell: true
cases:
  loads-ahead-and-stores-behind:
    description: Load, product and store each get a stage, so two iterations leave the loop.
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %pipelined = transform.loop.pipeline %loop : (!transform.op<"scf.for">) -> !transform.any_op
      transform.annotate %pipelined "pipelined" : !transform.any_op
    check: |
      CHECK-COUNT-2: memref.load
      CHECK: scf.for {{.*}} = %c0 to %c8 step %c1 iter_args
      CHECK: } {pipelined}
      CHECK-COUNT-2: memref.store
    pipeline: canonicalize
    execute: true

  spreads-a-read-over-its-latency:
    description: A latency of 4 at an interval of 2 puts the reads two iterations ahead.
    payload: |
      func.func @copy(%in: memref<24xf32>, %out: memref<24xf32>, %pad: f32) {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c24 = arith.constant 24 : index
        scf.for %i = %c0 to %c24 step %c4 {
          %x = vector.transfer_read %in[%i], %pad {in_bounds = [true]} : memref<24xf32>, vector<4xf32>
          vector.transfer_write %x, %out[%i] {in_bounds = [true]} : vector<4xf32>, memref<24xf32>
        }
        return
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %pipelined = transform.loop.pipeline %loop {iteration_interval = 2, read_latency = 4}
          : (!transform.op<"scf.for">) -> !transform.any_op
    python:
      not iree-20240226.813: |
        target = structured.MatchOp.match_op_names(transform.OperationType.get("scf.for"), root, ["scf.for"])
        loop.LoopPipelineOp(root.type, target, iteration_interval=2, read_latency=4)
      else: null  # these bindings lack the builder
    check: |
      CHECK-COUNT-2: vector.transfer_read
      CHECK-NOT: vector.transfer_read
      CHECK: scf.for {{.*}} = %c0 to %c16 step %c4 iter_args
      CHECK: vector.transfer_read
      CHECK-NEXT: vector.transfer_write
    pipeline: canonicalize
    execute: true

  fails-on-a-dynamic-range:
    payload-file: ../payloads/loop-dynamic.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %pipelined = transform.loop.pipeline %loop : (!transform.op<"scf.for">) -> !transform.any_op
    diagnostics:
      - at: transform.loop.pipeline
        error: failed to apply

  refuses-an-interval-of-zero:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
      %pipelined = transform.loop.pipeline %loop {iteration_interval = 0}
          : (!transform.op<"scf.for">) -> !transform.any_op
    diagnostics:
      - at: transform.loop.pipeline
        error: iteration_interval

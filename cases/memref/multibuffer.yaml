description: Gives successive iterations of a loop their own copies of a temporary buffer.
respell: true
cases:
  rotates-through-three-buffers:
    payload: &payload |
      func.func @f(%in: memref<20xf32>, %out: memref<20xf32>) {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c20 = arith.constant 20 : index
        %buffer = memref.alloc() : memref<4xf32>
        scf.for %i = %c0 to %c20 step %c4 {
          %from = memref.subview %in[%i] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: ?>>
          %to = memref.subview %out[%i] [4] [1] : memref<20xf32> to memref<4xf32, strided<[1], offset: ?>>
          memref.copy %from, %buffer : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32>
          memref.copy %buffer, %to : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
        }
        return
      }
    transform: |
      %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
      %new = transform.memref.multibuffer %alloc {factor = 3 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        alloc = structured.MatchOp.match_op_names(transform.OperationType.get("memref.alloc"), root, ["memref.alloc"])
        memref.MemRefMultiBufferOp(alloc, 3)
    check: |
      CHECK: (d0 floordiv 4) mod 3
      CHECK: %[[BUFFERS:[a-z0-9_]+]] = memref.alloc() : memref<3x4xf32>
      CHECK: scf.for
      CHECK: %[[TURN:[a-z0-9_]+]] = affine.apply
      CHECK: memref.subview %[[BUFFERS]][%[[TURN]], 0] [1, 4] [1, 1]
    execute: true

  refuses-a-factor-of-zero:
    payload: *payload
    transform: |
      %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
      %new = transform.memref.multibuffer %alloc {factor = 0 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    diagnostics:
      - at: transform.memref.multibuffer
        error: attribute 'factor' failed to satisfy constraint

  refuses-a-buffer-that-may-carry-values:
    description: Only a copy over the whole buffer proves that no iteration reads what an earlier one wrote.
    payload: &payload-2 |
      func.func @f(%in: memref<5xf32>, %out: memref<5xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c5 = arith.constant 5 : index
        %buffer = memref.alloc() : memref<1xf32>
        scf.for %i = %c0 to %c5 step %c1 {
          %x = memref.load %in[%i] : memref<5xf32>
          memref.store %x, %buffer[%c0] : memref<1xf32>
          %y = memref.load %buffer[%c0] : memref<1xf32>
          memref.store %y, %out[%i] : memref<5xf32>
        }
        return
      }
    transform: |
      %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
      %new = transform.memref.multibuffer %alloc {factor = 2 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    diagnostics:
      - at: memref.alloc()
        error: op failed to multibuffer

  skips-the-analysis-on-request:
    payload: *payload-2
    transform: |
      %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
      %new = transform.memref.multibuffer %alloc {factor = 2 : i64, skip_analysis}
          : (!transform.op<"memref.alloc">) -> !transform.any_op
    check: |
      CHECK: %[[BUFFERS:[a-z0-9_]+]] = memref.alloc() : memref<2x1xf32>
      CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.subview %[[BUFFERS]]
      CHECK: memref.store %{{[^ ]+}}, %[[BUFFER]][
    execute: true

description: Bufferizes one op into a new allocation.
respell: true
cases:
  fills-and-copies-for-a-pad:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %buffer, %new = transform.structured.bufferize_to_allocation %pad : !transform.any_op
    python: |
      structured.BufferizeToAllocationOp(structured.MatchOp.match_op_names(root, ["tensor.pad"]))
    check: |
      CHECK: %[[BUFFER:.+]] = memref.alloc() : memref<6x8xf32>
      CHECK: linalg.fill ins(%arg1 : f32) outs(%[[BUFFER]] :
      CHECK: %[[INSIDE:.+]] = memref.subview %[[BUFFER]][1, 0] [3, 5] [1, 1]
      CHECK: bufferization.materialize_in_destination %arg0 in writable %[[INSIDE]]
      CHECK: bufferization.to_tensor %[[BUFFER]] restrict writable
      CHECK-NOT: memref.dealloc
    execute: true

  uses-the-given-allocation-and-copy:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %buffer, %new = transform.structured.bufferize_to_allocation %pad
          {alloc_op = "memref.alloca", memcpy_op = "memref.copy"} : !transform.any_op
    check: |
      CHECK: memref.alloca() : memref<6x8xf32>
      CHECK: memref.copy
    execute: true

  frees-the-buffer-on-request:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %buffer, %new = transform.structured.bufferize_to_allocation %pad {memory_space = 3, emit_dealloc} : !transform.any_op
    check: |
      CHECK: %[[BUFFER:.+]] = memref.alloc() : memref<6x8xf32, 3>
      CHECK: memref.dealloc %[[BUFFER]]
      CHECK-NEXT: return

  bufferizes-only-the-destination:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %buffer, %new = transform.structured.bufferize_to_allocation %matmul {bufferize_destination_only} : !transform.any_op
    check: |
      CHECK: %[[BUFFER:.+]] = memref.alloc() : memref<5x6xf32>
      CHECK: bufferization.materialize_in_destination %arg2 in writable %[[BUFFER]]
      CHECK: %[[OUT:.+]] = bufferization.to_tensor %[[BUFFER]]
      CHECK: linalg.matmul ins(%arg0, %arg1 : {{.*}} outs(%[[OUT]] : tensor<5x6xf32>)
    execute: true

  stores-for-an-insert-and-returns-the-buffer:
    payload: |
      func.func @insert(%value: f32, %t: tensor<5xf32>) -> tensor<5xf32> {
        %c2 = arith.constant 2 : index
        %r = tensor.insert %value into %t[%c2] : tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: |
      %insert = transform.structured.match ops{["tensor.insert"]} in %root : (!transform.any_op) -> !transform.any_op
      %buffer, %new = transform.structured.bufferize_to_allocation %insert : !transform.any_op
      %alloc = transform.get_defining_op %buffer : (!transform.any_value) -> !transform.any_op
      transform.annotate %alloc "buffer" : !transform.any_op
      transform.annotate %new "new" : !transform.any_op
    check: |
      CHECK: %[[BUFFER:.+]] = memref.alloc() {buffer, new} : memref<5xf32>
      CHECK: memref.store %arg0, %[[BUFFER]][{{.*}}] {new}
    execute: true

  refuses-an-op-without-tensors:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %scalar = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %buffer, %new = transform.structured.bufferize_to_allocation %scalar : !transform.any_op
    diagnostics:
      - at: transform.structured.bufferize_to_allocation
        error: failed to bufferize operation

  refuses-an-unknown-copy-op:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %buffer, %new = transform.structured.bufferize_to_allocation %root {memcpy_op = "gpu.memcpy"} : !transform.any_op
    diagnostics:
      - at: transform.structured.bufferize_to_allocation
        error: unsupported memcpy op

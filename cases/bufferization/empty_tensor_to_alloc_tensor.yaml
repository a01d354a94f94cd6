description: Turns tensor.empty into an explicit allocation.
respell: true
cases:
  keeps-the-dynamic-sizes:
    payload: &payload |
      func.func @f(%t: tensor<?x3xf32>, %x: f32) -> tensor<?x3xf32> {
        %c0 = arith.constant 0 : index
        %rows = tensor.dim %t, %c0 : tensor<?x3xf32>
        %empty = tensor.empty(%rows) : tensor<?x3xf32>
        %r = linalg.fill ins(%x : f32) outs(%empty : tensor<?x3xf32>) -> tensor<?x3xf32>
        return %r : tensor<?x3xf32>
      }
    transform: |
      %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.op<"tensor.empty">
      %alloc = transform.bufferization.empty_tensor_to_alloc_tensor %empty
          : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        empty = structured.MatchOp.match_op_names(transform.OperationType.get("tensor.empty"), root, ["tensor.empty"])
        bufferization.EmptyTensorToAllocTensorOp(empty)
    check: |
      CHECK: %[[ROWS:[a-z0-9_]+]] = tensor.dim
      CHECK-NEXT: %[[NEW:[a-z0-9_]+]] = bufferization.alloc_tensor(%[[ROWS]]) : tensor<?x3xf32>
      CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%[[NEW]] :
    execute: true

  refuses-an-untyped-handle:
    payload: *payload
    transform: |
      %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
      %alloc = transform.bufferization.empty_tensor_to_alloc_tensor %empty
          : (!transform.any_op) -> !transform.op<"bufferization.alloc_tensor">
    diagnostics:
      - at: transform.bufferization.empty_tensor_to_alloc_tensor
        error: "operand #0 must be Transform IR handle to tensor.empty operations"

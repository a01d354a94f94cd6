description: Turns stack allocations into private globals.
respell: true
cases:
  declares-a-global-for-the-buffer:
    payload: &payload |
      func.func @f(%in: memref<2x3xf32>, %out: memref<2x3xf32>) {
        %buffer = memref.alloca() : memref<2x3xf32>
        linalg.copy ins(%in : memref<2x3xf32>) outs(%buffer : memref<2x3xf32>)
        linalg.copy ins(%buffer : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
        return
      }
    transform: |
      %alloca = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloca">
      %get, %global = transform.memref.alloca_to_global %alloca
          : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        alloca = structured.MatchOp.match_op_names(transform.OperationType.get("memref.alloca"), root, ["memref.alloca"])
        memref.MemRefAllocaToGlobalOp(alloca)
    check: |
      CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.get_global @[[NAME:[a-z_0-9]+]]
      CHECK-NOT: memref.alloca
      CHECK: linalg.copy ins(%arg0 : memref<2x3xf32>) outs(%[[BUFFER]] :
      CHECK: memref.global "private" @[[NAME]] : memref<2x3xf32>
    execute: true

  returns-the-use-and-then-the-global:
    payload: *payload
    transform: |
      %alloca = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloca">
      %get, %global = transform.memref.alloca_to_global %alloca
          : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
      transform.annotate %get "first" : !transform.any_op
      transform.annotate %global "second" : !transform.any_op
    check: |
      CHECK: memref.get_global {{.*}} {first}
      CHECK: memref.global {{.*}} {second}

  refuses-an-untyped-handle:
    payload: *payload
    transform: |
      %alloca = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
      %get, %global = transform.memref.alloca_to_global %alloca : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.memref.alloca_to_global
        error: "operand #0 must be Transform IR handle to memref.alloca operations"

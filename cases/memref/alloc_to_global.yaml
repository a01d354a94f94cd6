description: Turns heap allocations into private globals.
respell: true
requires: transform.memref.alloc_to_global
cases:
  declares-a-global-and-drops-the-dealloc:
    payload: |
      func.func @f(%in: memref<2x3xf32>, %out: memref<2x3xf32>) {
        %buffer = memref.alloc() : memref<2x3xf32>
        linalg.copy ins(%in : memref<2x3xf32>) outs(%buffer : memref<2x3xf32>)
        linalg.copy ins(%buffer : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
        memref.dealloc %buffer : memref<2x3xf32>
        return
      }
    transform: |
      %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
      %get, %global = transform.memref.alloc_to_global %alloc
          : (!transform.op<"memref.alloc">) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.get_global @[[NAME:[a-z_0-9]+]]
      CHECK: linalg.copy ins(%arg0 : memref<2x3xf32>) outs(%[[BUFFER]] :
      CHECK-NOT: memref.dealloc
      CHECK: memref.global "private" @[[NAME]] : memref<2x3xf32>
    execute: true

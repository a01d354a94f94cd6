description: Moves buffers that are freed in their own block to the stack.
respell: true
cases:
  moves-every-static-buffer:
    payload: &payload |
      func.func @f(%x: f32, %out: memref<4xf32>, %wide: memref<5xf32>) {
        %small = memref.alloc() : memref<4xf32>
        %large = memref.alloc() : memref<5xf32>
        linalg.fill ins(%x : f32) outs(%small : memref<4xf32>)
        linalg.fill ins(%x : f32) outs(%large : memref<5xf32>)
        memref.copy %small, %out : memref<4xf32> to memref<4xf32>
        memref.copy %large, %wide : memref<5xf32> to memref<5xf32>
        memref.dealloc %small : memref<4xf32>
        memref.dealloc %large : memref<5xf32>
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.alloc_to_alloca
      } : !transform.any_op
    check: |
      CHECK: memref.alloca() : memref<4xf32>
      CHECK: memref.alloca() : memref<5xf32>
      CHECK-NOT: memref.dealloc
    execute: true

  keeps-a-buffer-of-the-limits-size-on-the-heap:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.alloc_to_alloca size_limit(20)
      } : !transform.any_op
    check: |
      CHECK: memref.alloca() : memref<4xf32>
      CHECK: %[[LARGE:[a-z0-9_]+]] = memref.alloc() : memref<5xf32>
      CHECK: memref.dealloc %[[LARGE]]
    execute: true

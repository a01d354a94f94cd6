description: Forwards vector stores to loads, and erases buffers that nothing reads.
respell: true
cases:
  forwards-a-vector-and-erases-its-buffer:
    payload: |
      func.func @f(%v: vector<4xf32>) -> vector<4xf32> {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %buffer = memref.alloc() : memref<4xf32>
        vector.transfer_write %v, %buffer[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
        %r = vector.transfer_read %buffer[%c0], %zero {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
        memref.dealloc %buffer : memref<4xf32>
        return %r : vector<4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.memref.erase_dead_alloc_and_stores %f : (!transform.any_op) -> ()
    check: |
      CHECK: func.func @f
      CHECK-NOT: memref.
      CHECK: return %arg0
    execute: true

  keeps-a-buffer-that-is-read:
    payload: |
      func.func @f(%x: f32) -> f32 {
        %c0 = arith.constant 0 : index
        %dead = memref.alloc() : memref<2xf32>
        %live = memref.alloc() : memref<3xf32>
        memref.store %x, %dead[%c0] : memref<2xf32>
        memref.store %x, %live[%c0] : memref<3xf32>
        %r = memref.load %live[%c0] : memref<3xf32>
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.memref.erase_dead_alloc_and_stores %f : (!transform.any_op) -> ()
    check: |
      CHECK-NOT: memref<2xf32>
      CHECK: memref.alloc() : memref<3xf32>
      CHECK-NEXT: memref.store {{.*}} : memref<3xf32>
      CHECK-NEXT: memref.load
    execute: true

description: Moves allocations out of loops.
respell: true
cases:
  hoists-a-buffer-out-of-the-loop:
    payload: |
      func.func @f(%out: memref<5xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c5 = arith.constant 5 : index
        scf.for %i = %c1 to %c5 step %c1 {
          %fixed = memref.alloca() : memref<2xf32>
          %growing = memref.alloca(%i) : memref<?xf32>
          %x = memref.load %out[%c0] : memref<5xf32>
          memref.store %x, %fixed[%c1] : memref<2xf32>
          %y = memref.load %fixed[%c1] : memref<2xf32>
          memref.store %y, %growing[%c0] : memref<?xf32>
          %z = memref.load %growing[%c0] : memref<?xf32>
          memref.store %z, %out[%i] : memref<5xf32>
        }
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.bufferization.buffer_loop_hoisting %f : !transform.any_op
    check: |
      CHECK: memref.alloca() : memref<2xf32>
      CHECK: scf.for %[[I:[a-z0-9_]+]] =
      CHECK-NEXT: memref.alloca(%[[I]]) : memref<?xf32>
    execute: true

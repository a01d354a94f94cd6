description: Erases the barriers that order no conflicting accesses.
respell: true
cases:
  keeps-only-the-barrier-between-a-store-and-a-load:
    payload: |
      func.func @f(%m: memref<4xf32>, %out: memref<4xf32>, %i: index, %x: f32) {
        %c1 = arith.constant 1 : index
        %c4 = arith.constant 4 : index
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                   threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
          memref.store %x, %m[%tx] : memref<4xf32>
          gpu.barrier
          gpu.barrier
          %y = memref.load %m[%i] : memref<4xf32>
          memref.store %y, %out[%tx] : memref<4xf32>
          gpu.terminator
        }
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.gpu.eliminate_barriers
      } : !transform.any_op
    check: |
      CHECK: memref.store %arg3
      CHECK-NEXT: gpu.barrier
      CHECK-NEXT: memref.load

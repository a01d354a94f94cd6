description: Replaces an alloca whose size depends on enclosing loops by one of the largest size, and a view.
respell: true
cases:
  bounds-an-alloca:
    payload: &payload |
      func.func @f(%out: memref<7xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c7 = arith.constant 7 : index
        scf.for %i = %c1 to %c7 step %c1 {
          %buffer = memref.alloca(%i) : memref<?xf32>
          %first = memref.load %out[%c0] : memref<7xf32>
          linalg.fill ins(%first : f32) outs(%buffer : memref<?xf32>)
          %x = memref.load %buffer[%c0] : memref<?xf32>
          memref.store %x, %out[%i] : memref<7xf32>
        }
        return
      }
    transform: |
      %alloca = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
      %view = transform.memref.make_loop_independent %alloca {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for %[[I:[a-z0-9_]+]] =
      CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.alloca() : memref<6xf32>
      CHECK: memref.subview %[[BUFFER]][0] [%[[I]]] [1]
    execute: true

  refuses-more-loops-than-there-are:
    payload: *payload
    transform: |
      %alloca = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
      %view = transform.memref.make_loop_independent %alloca {num_loops = 2} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.memref.make_loop_independent
        error: could not find 1-th enclosing loop

  refuses-other-ops:
    payload: *payload
    transform: |
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %view = transform.memref.make_loop_independent %fill {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.memref.make_loop_independent
        error: unsupported target op

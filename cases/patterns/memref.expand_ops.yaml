description: Rewrites memref ops that have no direct lowering.
respell: true
cases:
  turns-a-reshape-into-a-cast:
    payload: |
      func.func @f(%m: memref<6xf32>, %shape: memref<2xindex>) -> memref<?x?xf32> {
        %r = memref.reshape %m(%shape) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32>
        return %r : memref<?x?xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.expand_ops
      } : !transform.any_op
    check: |
      CHECK-COUNT-2: memref.load %arg1
      CHECK: memref.reinterpret_cast %arg0 to offset: [0]

description: Moves the indices of an access into a subview.
respell: true
cases:
  loads-at-zero-from-a-subview:
    payload: |
      func.func @f(%m: memref<4x6xf32>) -> f32 {
        %c2 = arith.constant 2 : index
        %c3 = arith.constant 3 : index
        %r = memref.load %m[%c2, %c3] : memref<4x6xf32>
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.extract_address_computations
      } : !transform.any_op
    check: |
      CHECK: %[[C0:[a-z0-9_]+]] = arith.constant 0 : index
      CHECK: %[[VIEW:[a-z0-9_]+]] = memref.subview %arg0[2, 3] [1, 1] [1, 1]
      CHECK: memref.load %[[VIEW]][%[[C0]], %[[C0]]]
    execute: true

description: Folds views into the accesses through them.
respell: true
cases:
  loads-from-the-source-of-a-subview:
    payload: |
      func.func @f(%m: memref<6x8xf32>) -> f32 {
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %view = memref.subview %m[1, 2] [2, 3] [2, 1] : memref<6x8xf32> to memref<2x3xf32, strided<[16, 1], offset: 10>>
        %r = memref.load %view[%c1, %c2] : memref<2x3xf32, strided<[16, 1], offset: 10>>
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.fold_memref_alias_ops
      } : !transform.any_op
    check: |
      CHECK-DAG: %[[C3:[a-z0-9_]+]] = arith.constant 3 : index
      CHECK-DAG: %[[C4:[a-z0-9_]+]] = arith.constant 4 : index
      CHECK: memref.load %arg0[%[[C3]], %[[C4]]]
    execute: true

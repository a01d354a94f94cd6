description: Narrows a vector load to the part that is used.
respell: true
requires: transform.apply_patterns.vector.sink_mem_ops
cases:
  loads-only-the-extracted-element:
    payload: |
      func.func @f(%m: memref<8xf32>) -> f32 {
        %c2 = arith.constant 2 : index
        %v = vector.load %m[%c2] : memref<8xf32>, vector<4xf32>
        %r = vector.extract %v[3] : f32 from vector<4xf32>
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.sink_mem_ops
      } : !transform.any_op
    check: |
      CHECK: %[[C5:[a-z0-9_]+]] = arith.constant 5 : index
      CHECK: memref.load %arg0[%[[C5]]]
    execute: true

description: Turns contiguous transfers into flat ones.
respell: true
requires: transform.apply_patterns.vector.flatten_vector_transfer_ops
cases:
  reads-whole-rows-at-once:
    payload: |
      func.func @f(%m: memref<5x4xf32>) -> vector<2x4xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %zero = arith.constant 0.0 : f32
        %r = vector.transfer_read %m[%c1, %c0], %zero {in_bounds = [true, true]} : memref<5x4xf32>, vector<2x4xf32>
        return %r : vector<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.flatten_vector_transfer_ops
      } : !transform.any_op
    check: |
      CHECK: %[[FLAT:[a-z0-9_]+]] = memref.collapse_shape %arg0
      CHECK: vector.transfer_read %[[FLAT]][{{.*}} : memref<20xf32>, vector<8xf32>
    execute: true

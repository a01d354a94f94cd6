description: Drops trailing unit dimensions from transfers.
respell: true
requires: transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
cases:
  reads-a-column-as-a-flat-vector:
    payload: |
      func.func @f(%m: memref<6x1xf32>) -> vector<4x1xf32> {
        %c0 = arith.constant 0 : index
        %c2 = arith.constant 2 : index
        %zero = arith.constant 0.0 : f32
        %r = vector.transfer_read %m[%c2, %c0], %zero {in_bounds = [true, true]} : memref<6x1xf32>, vector<4x1xf32>
        return %r : vector<4x1xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
      } : !transform.any_op
    check: |
      CHECK: %[[VIEW:[a-z0-9_]+]] = memref.subview %arg0
      CHECK: %[[R:[a-z0-9_]+]] = vector.transfer_read %[[VIEW]][{{.*}}, vector<4xf32>
      CHECK: vector.shape_cast %[[R]] : vector<4xf32> to vector<4x1xf32>
    execute: true

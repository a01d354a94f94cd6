description: Drops the unit dimensions of a transfer's memref through a subview.
respell: true
cases:
  reads-from-a-view-of-lower-rank:
    payload: |
      func.func @f(%m: memref<1x3x1x4xf32>) -> vector<1x3x1x4xf32> {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %r = vector.transfer_read %m[%c0, %c0, %c0, %c0], %zero {in_bounds = [true, true, true, true]}
            : memref<1x3x1x4xf32>, vector<1x3x1x4xf32>
        return %r : vector<1x3x1x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.rank_reducing_subview_patterns
      } : !transform.any_op
    check: |
      CHECK: %[[VIEW:[a-z0-9_]+]] = memref.subview %arg0
      CHECK: vector.transfer_read %[[VIEW]][{{.*}}, vector<3x4xf32>
    execute: true

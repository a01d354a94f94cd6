description: Rewrites transfers that are in bounds as loads and stores.
respell: true
cases:
  lowers-only-up-to-the-given-rank:
    payload: |
      func.func @f(%m: memref<2x3x4xf32>) -> (vector<3x4xf32>, vector<2x3x4xf32>) {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %plane = vector.transfer_read %m[%c0, %c0, %c0], %zero {in_bounds = [true, true]} : memref<2x3x4xf32>, vector<3x4xf32>
        %all = vector.transfer_read %m[%c0, %c0, %c0], %zero {in_bounds = [true, true, true]}
            : memref<2x3x4xf32>, vector<2x3x4xf32>
        return %plane, %all : vector<3x4xf32>, vector<2x3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
      } : !transform.any_op
    check: |
      CHECK: vector.load {{.*}} : memref<2x3x4xf32>, vector<3x4xf32>
      CHECK: vector.transfer_read {{.*}} : memref<2x3x4xf32>, vector<2x3x4xf32>

  loads-and-stores-a-row:
    payload: |
      func.func @f(%in: memref<6xf32>, %out: memref<6xf32>) {
        %c0 = arith.constant 0 : index
        %c2 = arith.constant 2 : index
        %zero = arith.constant 0.0 : f32
        %v = vector.transfer_read %in[%c2], %zero {in_bounds = [true]} : memref<6xf32>, vector<4xf32>
        vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<6xf32>
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_transfer
      } : !transform.any_op
    check: |
      CHECK: %[[V:[a-z0-9_]+]] = vector.load %arg0
      CHECK: vector.store %[[V]], %arg1
    execute: true

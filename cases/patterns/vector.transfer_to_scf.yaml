description: Rewrites transfers of several dimensions as transfers of fewer.
respell: true
cases:
  loops-over-the-rows:
    payload: &payload |
      func.func @f(%m: memref<2x3x4xf32>) -> vector<2x3x4xf32> {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %r = vector.transfer_read %m[%c0, %c0, %c0], %zero {in_bounds = [true, true, true]} : memref<2x3x4xf32>, vector<2x3x4xf32>
        return %r : vector<2x3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.transfer_to_scf
      } : !transform.any_op
    check: |
      CHECK-COUNT-2: scf.for
      CHECK: vector.transfer_read {{.*}} : memref<2x3x4xf32>, vector<4xf32>
    execute: true

  unrolls-down-to-the-given-rank:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true
      } : !transform.any_op
    check: |
      CHECK-NOT: scf.for
      CHECK-COUNT-2: vector.transfer_read {{.*}} : memref<2x3x4xf32>, vector<3x4xf32>
    execute: true

  guards-the-rows-that-are-out-of-bounds:
    payload: |
      func.func @f(%m: memref<?x4xf32>, %x: f32) -> vector<3x4xf32> {
        %c0 = arith.constant 0 : index
        %r = vector.transfer_read %m[%c0, %c0], %x {in_bounds = [false, true]} : memref<?x4xf32>, vector<3x4xf32>
        return %r : vector<3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.transfer_to_scf
      } : !transform.any_op
    check: |
      CHECK: scf.for
      CHECK: scf.if
      CHECK: vector.transfer_read {{.*}} : memref<?x4xf32>, vector<4xf32>
    execute: true

description: Vectorizes affine loops.
respell: true
requires: transform.affine.super_vectorize
cases:
  vectorizes-the-inner-loop:
    payload: &payload |
      func.func @f(%in: memref<3x8xf32>, %out: memref<3x8xf32>) {
        affine.for %i = 0 to 3 {
          affine.for %j = 0 to 8 {
            %x = affine.load %in[%i, %j] : memref<3x8xf32>
            %y = arith.negf %x : f32
            affine.store %y, %out[%i, %j] : memref<3x8xf32>
          }
        }
        return
      }
    transform: |
      %loops = transform.structured.match ops{["affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.super_vectorize %loops [4] : !transform.any_op
    check: |
      CHECK: affine.for %{{[^ ]+}} = 0 to 3 {
      CHECK: affine.for %{{[^ ]+}} = 0 to 8 step 4 {
      CHECK: vector.transfer_read
      CHECK: arith.negf %{{[^ ]+}} : vector<4xf32>
      CHECK: vector.transfer_write
    execute: true

  refuses-a-pattern-of-another-rank:
    payload: *payload
    transform: |
      %loops = transform.structured.match ops{["affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.affine.super_vectorize %loops [4] fastest_varying_pattern = [1, 0] : !transform.any_op
    diagnostics:
      - at: transform.affine.super_vectorize
        error: fastest varying pattern specified with different size than the vector size

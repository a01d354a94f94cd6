description: Splits a transfer into a fast path in bounds and a slow path through a padded buffer.
respell: true
cases:
  fills-a-buffer-and-copies-into-it-by-default:
    payload: &payload |
      func.func @f(%m: memref<?x4xf32>, %x: f32) -> vector<3x4xf32> {
        %c0 = arith.constant 0 : index
        %r = vector.transfer_read %m[%c0, %c0], %x {in_bounds = [false, true]} : memref<?x4xf32>, vector<3x4xf32>
        return %r : vector<3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.split_transfer_full_partial
      } : !transform.any_op
    check:
      split-transfer-fills-with-a-store: |
        CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.alloca() {{.*}}: memref<3x4xf32>
        CHECK: } else {
        CHECK: vector.broadcast %arg1
        CHECK: vector.type_cast %[[BUFFER]]
        CHECK: memref.store
        CHECK: memref.copy
        CHECK: vector.transfer_read {{.*}} {in_bounds = [true, true]}
      else: |
        CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.alloca() {{.*}}: memref<3x4xf32>
        CHECK: } else {
        CHECK: linalg.fill ins(%arg1 : f32) outs(%[[BUFFER]] :
        CHECK: memref.copy
        CHECK: vector.transfer_read {{.*}} {in_bounds = [true, true]}
    execute: true

  copies-the-partial-tile-with-a-transfer:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
      } : !transform.any_op
    check: |
      CHECK: scf.if
      CHECK: } else {
      CHECK-NEXT: vector.transfer_read %arg0
      CHECK: memref.store
      CHECK: vector.transfer_read {{.*}} {in_bounds = [true, true]}
    execute: true

  copies-a-partial-write-to-its-offset:
    description: Two of the vector's three rows fit, and they belong in the last rows of the buffer.
    payload: |
      func.func @f(%m: memref<?x4xf32>, %v: vector<3x4xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        vector.transfer_write %v, %m[%c1, %c0] {in_bounds = [false, true]} : vector<3x4xf32>, memref<?x4xf32>
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.split_transfer_full_partial
      } : !transform.any_op
    check: |
      CHECK: vector.transfer_write {{.*}} {in_bounds = [true, true]}
      CHECK: scf.if
      CHECK: memref.copy
    execute: {shapes: [[3, 4], null]}

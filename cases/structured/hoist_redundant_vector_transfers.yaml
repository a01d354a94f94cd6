description: Keeps a vector in a loop's arguments instead of reading and writing it in each iteration.
respell: true
cases:
  carries-the-vector-through-the-loop:
    payload: |
      func.func @double(%m: memref<4xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %zero = arith.constant 0.0 : f32
        scf.for %i = %c0 to %c3 step %c1 {
          %v = vector.transfer_read %m[%c0], %zero : memref<4xf32>, vector<4xf32>
          %twice = arith.addf %v, %v : vector<4xf32>
          vector.transfer_write %twice, %m[%c0] : vector<4xf32>, memref<4xf32>
        }
        return
      }
    transform: &hoist |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_redundant_vector_transfers %func : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[FIRST:.+]] = vector.transfer_read
      CHECK: %[[LAST:.+]] = scf.for {{.*}} iter_args(%{{.+}} = %[[FIRST]])
      CHECK-NOT: vector.transfer
      CHECK: scf.yield
      CHECK: vector.transfer_write %[[LAST]]
    execute: true

  leaves-transfers-that-move-with-the-loop:
    payload: |
      func.func @double(%m: memref<6xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %zero = arith.constant 0.0 : f32
        scf.for %i = %c0 to %c3 step %c1 {
          %v = vector.transfer_read %m[%i], %zero : memref<6xf32>, vector<4xf32>
          %twice = arith.addf %v, %v : vector<4xf32>
          vector.transfer_write %twice, %m[%i] : vector<4xf32>, memref<6xf32>
        }
        return
      }
    transform: *hoist
    unchanged: true
    check: |
      CHECK: scf.for
      CHECK-NEXT: vector.transfer_read

  leaves-a-loop-that-may-not-run-on-request:
    payload: |
      func.func @double(%m: memref<4xf32>, %n: index) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %zero = arith.constant 0.0 : f32
        scf.for %i = %c0 to %n step %c1 {
          %v = vector.transfer_read %m[%c0], %zero : memref<4xf32>, vector<4xf32>
          %twice = arith.addf %v, %v : vector<4xf32>
          vector.transfer_write %twice, %m[%c0] : vector<4xf32>, memref<4xf32>
        }
        return
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_redundant_vector_transfers %func {verify_non_zero_trip}
          : (!transform.any_op) -> !transform.any_op
    ignored:
      not hoist-transfers-verify-trip: [verify_non_zero_trip]
      else: null
    unchanged:
      not hoist-transfers-verify-trip: false
      else: true
    check:
      not hoist-transfers-verify-trip: |
        CHECK: vector.transfer_read
        CHECK-NEXT: scf.for
      else: |
        CHECK: scf.for
        CHECK-NEXT: vector.transfer_read

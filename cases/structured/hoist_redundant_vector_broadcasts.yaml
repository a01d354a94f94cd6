description: Moves an extract and the broadcast that undoes it out of a loop.
respell: true
requires: transform.structured.hoist_redundant_vector_broadcasts
cases:
  carries-the-small-vector-through-the-loop:
    payload: |
      func.func @double(%m: memref<3x4xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %zero = arith.constant 0.0 : f32
        %first = vector.transfer_read %m[%c0, %c0], %zero : memref<3x4xf32>, vector<3x4xf32>
        %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%rows = %first) -> vector<3x4xf32> {
          %row = vector.extract %rows[0] : vector<4xf32> from vector<3x4xf32>
          %twice = arith.addf %row, %row : vector<4xf32>
          %next = vector.broadcast %twice : vector<4xf32> to vector<3x4xf32>
          scf.yield %next : vector<3x4xf32>
        }
        vector.transfer_write %last, %m[%c0, %c0] : vector<3x4xf32>, memref<3x4xf32>
        return
      }
    transform: &hoist |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_redundant_vector_broadcasts %func : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[ROW:.+]] = vector.extract
      CHECK: scf.for {{.*}} = %[[ROW]]) -> (vector<4xf32>)
      CHECK-NOT: vector.broadcast
      CHECK: scf.yield
      CHECK: vector.broadcast
    execute: true

  hoists-a-pair-with-nothing-between:
    payload: |
      func.func @first_row(%m: memref<3x4xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %zero = arith.constant 0.0 : f32
        %first = vector.transfer_read %m[%c0, %c0], %zero : memref<3x4xf32>, vector<3x4xf32>
        %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%rows = %first) -> vector<3x4xf32> {
          %row = vector.extract %rows[0] : vector<4xf32> from vector<3x4xf32>
          %next = vector.broadcast %row : vector<4xf32> to vector<3x4xf32>
          scf.yield %next : vector<3x4xf32>
        }
        vector.transfer_write %last, %m[%c0, %c0] : vector<3x4xf32>, memref<3x4xf32>
        return
      }
    transform: *hoist
    check: |
      CHECK: %[[ROW:.+]] = vector.extract
      CHECK: %[[LAST:.+]] = scf.for {{.*}} = %[[ROW]]) -> (vector<4xf32>)
      CHECK: vector.broadcast %[[LAST]]
    execute: true

  leaves-an-extract-that-moves-with-the-loop:
    payload: |
      func.func @double(%first: vector<3x4xf32>) -> vector<3x4xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%rows = %first) -> vector<3x4xf32> {
          %row = vector.extract %rows[%i] : vector<4xf32> from vector<3x4xf32>
          %twice = arith.addf %row, %row : vector<4xf32>
          %next = vector.broadcast %twice : vector<4xf32> to vector<3x4xf32>
          scf.yield %next : vector<3x4xf32>
        }
        return %last : vector<3x4xf32>
      }
    transform: *hoist
    unchanged: true
    check: |
      CHECK: scf.for
      CHECK-NEXT: vector.extract

description: Moves the mask of vector.mask into the transfer inside it.
respell: true
cases:
  gives-the-read-a-mask-operand:
    payload: |
      func.func @f(%m: memref<4xf32>, %x: f32, %n: index) -> vector<4xf32> {
        %c0 = arith.constant 0 : index
        %mask = vector.create_mask %n : vector<4xi1>
        %r = vector.mask %mask { vector.transfer_read %m[%c0], %x {in_bounds = [true]} : memref<4xf32>, vector<4xf32> }
            : vector<4xi1> -> vector<4xf32>
        return %r : vector<4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_masked_transfers
      } : !transform.any_op
    check: |
      CHECK: %[[MASK:[a-z0-9_]+]] = vector.create_mask
      CHECK-NOT: vector.mask
      CHECK: vector.transfer_read %arg0[%{{[^ ]+}}], %arg1, %[[MASK]]
    execute: true

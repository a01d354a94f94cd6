description: Unrolls vector.gather to one dimension.
respell: true
cases:
  gathers-row-by-row:
    payload: |
      func.func @f(%m: memref<8xf32>, %mask: vector<2x3xi1>, %other: vector<2x3xf32>) -> vector<2x3xf32> {
        %c0 = arith.constant 0 : index
        %indices = arith.constant dense<[[7, 0, 2], [5, 5, 1]]> : vector<2x3xi32>
        %r = vector.gather %m[%c0] [%indices], %mask, %other
            : memref<8xf32>, vector<2x3xi32>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>
        return %r : vector<2x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_gather
      } : !transform.any_op
    check:
      lower-gather-only-unrolls: |
        CHECK-COUNT-2: vector.gather {{.*}} into vector<3xf32>
      else: |
        CHECK-COUNT-6: vector.load %arg0
        CHECK-NOT: vector.gather
    execute: true

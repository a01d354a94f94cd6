description: Moves vector loads down to their first use.
respell: true
requires: transform.apply_patterns.x86vector.sink_vector_producer_ops
cases:
  loads-just-before-each-use:
    payload: |
      func.func @f(%m: memref<16xf32>, %x: vector<8xf32>) -> vector<8xf32> {
        %c0 = arith.constant 0 : index
        %c8 = arith.constant 8 : index
        %first = vector.load %m[%c0] : memref<16xf32>, vector<8xf32>
        %second = vector.load %m[%c8] : memref<16xf32>, vector<8xf32>
        %partial = vector.fma %first, %x, %x : vector<8xf32>
        %r = vector.fma %second, %x, %partial : vector<8xf32>
        return %r : vector<8xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.x86vector.sink_vector_producer_ops
      } : !transform.any_op
    check: |
      CHECK: vector.load
      CHECK-NEXT: vector.fma
      CHECK-NEXT: vector.load
      CHECK-NEXT: vector.fma
    execute: true

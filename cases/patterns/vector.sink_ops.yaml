description: Moves broadcasts and transposes below elementwise ops.
respell: true
requires: transform.apply_patterns.vector.sink_ops
cases:
  transposes-once-after-the-subtraction:
    payload: |
      func.func @f(%a: vector<2x3xf32>, %b: vector<2x3xf32>) -> vector<3x2xf32> {
        %x = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
        %y = vector.transpose %b, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
        %r = arith.subf %x, %y : vector<3x2xf32>
        return %r : vector<3x2xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.sink_ops
      } : !transform.any_op
    check: |
      CHECK: %[[R:[a-z0-9_]+]] = arith.subf %arg0, %arg1 : vector<2x3xf32>
      CHECK-NEXT: vector.transpose %[[R]], [1, 0]
    execute: true

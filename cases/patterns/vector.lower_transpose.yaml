description: Rewrites vector.transpose with simpler vector ops.
respell: true
cases:
  moves-each-element-by-default:
    payload: &payload |
      func.func @f(%v: vector<2x3xf32>) -> vector<3x2xf32> {
        %r = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
        return %r : vector<3x2xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_transpose
      } : !transform.any_op
    check: |
      CHECK: %[[X:[a-z0-9_]+]] = vector.extract %arg0[0, 1]
      CHECK-NEXT: vector.insert %[[X]], %{{[^ ]+}} [1, 0]
      CHECK-NOT: vector.transpose
    execute: true

  uses-one-flat-shuffle:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
      } : !transform.any_op
    check: |
      CHECK: vector.shuffle %{{[^ ]+}}, %{{[^ ]+}} [0, 3, 1, 4, 2, 5]
    execute: true

description: Rewrites vector.broadcast as insertions.
respell: true
cases:
  inserts-the-row-once-for-each-copy:
    payload: |
      func.func @f(%v: vector<4xf32>) -> vector<3x4xf32> {
        %r = vector.broadcast %v : vector<4xf32> to vector<3x4xf32>
        return %r : vector<3x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_broadcast
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.insert %arg0, {{.*}} : vector<4xf32> into vector<3x4xf32>
      CHECK-NOT: vector.broadcast
    execute: true

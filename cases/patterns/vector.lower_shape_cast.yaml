description: Rewrites vector.shape_cast as extractions and insertions.
respell: true
cases:
  lays-the-rows-end-to-end:
    payload: |
      func.func @f(%v: vector<2x3xf32>) -> vector<6xf32> {
        %r = vector.shape_cast %v : vector<2x3xf32> to vector<6xf32>
        return %r : vector<6xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_shape_cast
      } : !transform.any_op
    check: |
      CHECK: %[[FIRST:[a-z0-9_]+]] = vector.extract %arg0[0]
      CHECK: vector.insert_strided_slice %[[FIRST]], {{.*}}offsets = [0]
      CHECK: %[[SECOND:[a-z0-9_]+]] = vector.extract %arg0[1]
      CHECK: vector.insert_strided_slice %[[SECOND]], {{.*}}offsets = [3]
    execute: true

description: Unrolls vector.bitcast to one dimension.
respell: true
requires: transform.apply_patterns.vector.lower_bitcast
cases:
  casts-row-by-row:
    payload: |
      func.func @f(%v: vector<3x2xi32>) -> vector<3x4xi16> {
        %r = vector.bitcast %v : vector<3x2xi32> to vector<3x4xi16>
        return %r : vector<3x4xi16>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_bitcast
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.bitcast %{{[^ ]+}} : vector<2xi32> to vector<4xi16>
    execute: true

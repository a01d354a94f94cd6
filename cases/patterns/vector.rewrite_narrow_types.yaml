description: Rewrites conversions of integers narrower than a byte with shifts and masks.
respell: true
cases:
  extends-nibbles-with-shifts:
    payload: |
      func.func @f(%bytes: vector<4xi8>) -> vector<8xi32> {
        %nibbles = vector.bitcast %bytes : vector<4xi8> to vector<8xi4>
        %r = arith.extsi %nibbles : vector<8xi4> to vector<8xi32>
        return %r : vector<8xi32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.rewrite_narrow_types
      } : !transform.any_op
    check: |
      CHECK: arith.shli
      CHECK: arith.shrsi
      CHECK: arith.extsi %{{[^ ]+}} : vector<8xi8> to vector<8xi32>
    execute: true

description: Drops unit dimensions from elementwise ops, loops and transposes.
respell: true
requires: transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
cases:
  multiplies-without-the-inner-unit-dimension:
    payload: |
      func.func @f(%a: vector<3x1x4xf32>, %b: vector<3x1x4xf32>) -> vector<3x1x4xf32> {
        %r = arith.mulf %a, %b : vector<3x1x4xf32>
        return %r : vector<3x1x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
      } : !transform.any_op
    check: |
      CHECK: %[[R:[a-z0-9_]+]] = arith.mulf %{{[^ ]+}}, %{{[^ ]+}} : vector<3x4xf32>
      CHECK: vector.shape_cast %[[R]] : vector<3x4xf32> to vector<3x1x4xf32>
    execute: true

description: Converts ops on vectors of several dimensions to ops on flat ones, with the type converter for it.
respell: true
requires: transform.apply_conversion_patterns.vector.linearize
cases:
  flattens-an-addition:
    payload: |
      func.func @f(%a: vector<2x3xf32>, %b: vector<2x3xf32>) -> vector<2x3xf32> {
        %r = arith.addf %a, %b : vector<2x3xf32>
        return %r : vector<2x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.vector.linearize
      } with type_converter {
        transform.apply_conversion_patterns.vector.linearize_type_converter
      } {partial_conversion} : !transform.any_op
    check: |
      CHECK-COUNT-2: vector.shape_cast %{{[^ ]+}} : vector<2x3xf32> to vector<6xf32>
      CHECK: %[[SUM:[a-z0-9_]+]] = arith.addf %{{[^ ]+}}, %{{[^ ]+}} : vector<6xf32>
      CHECK: vector.shape_cast %[[SUM]] : vector<6xf32> to vector<2x3xf32>
    execute: true

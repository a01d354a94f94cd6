description: Flattens a multi_reduction to two dimensions.
respell: true
requires: transform.apply_patterns.vector.multi_reduction_flattening
cases:
  merges-the-reduced-dimensions:
    payload: |
      func.func @f(%v: vector<2x3x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
        %r = vector.multi_reduction <add>, %v, %acc [1, 2] : vector<2x3x4xf32> to vector<2xf32>
        return %r : vector<2xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.multi_reduction_flattening lowering_strategy = innerreduction
      } : !transform.any_op
    check: |
      CHECK: %[[FLAT:[a-z0-9_]+]] = vector.shape_cast %arg0 : vector<2x3x4xf32> to vector<2x12xf32>
      CHECK: vector.multi_reduction <add>, %[[FLAT]], %arg1 [1]
    execute: true

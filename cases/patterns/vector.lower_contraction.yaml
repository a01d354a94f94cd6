description: Rewrites vector.contract with simpler vector ops.
respell: true
cases:
  uses-outer-products-by-default:
    payload: &payload |
      func.func @f(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
        %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
                                               affine_map<(m, n, k) -> (m, n)>],
                              iterator_types = ["parallel", "parallel", "reduction"]}
            %a, %b, %c : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
        return %r : vector<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_contraction
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.outerproduct {{.*}} : vector<2xf32>, vector<4xf32>
      CHECK-NOT: vector.contract
    execute: true

  uses-a-dot-product-for-each-element:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
      } : !transform.any_op
    check: |
      CHECK-COUNT-8: vector.reduction <add>, %{{[^ ]+}} : vector<3xf32> into f32
      CHECK-NOT: vector.contract
    execute: true

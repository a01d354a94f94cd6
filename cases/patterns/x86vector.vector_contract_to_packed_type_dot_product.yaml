description: Rewrites a contraction over packed pairs as an x86 dot product.
respell: true
requires: transform.apply_patterns.x86vector.vector_contract_to_packed_type_dot_product
cases:
  uses-the-avx512-dot-product-for-bf16:
    payload: |
      func.func @f(%a: vector<1x1x2xbf16>, %b: vector<1x16x2xbf16>, %c: vector<1x16xf32>) -> vector<1x16xf32> {
        %r = vector.contract {indexing_maps = [affine_map<(p, m, n, k) -> (m, k, p)>, affine_map<(p, m, n, k) -> (k, n, p)>,
                                               affine_map<(p, m, n, k) -> (m, n)>],
                              iterator_types = ["reduction", "parallel", "parallel", "reduction"]}
            %a, %b, %c : vector<1x1x2xbf16>, vector<1x16x2xbf16> into vector<1x16xf32>
        return %r : vector<1x16xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.x86vector.vector_contract_to_packed_type_dot_product
      } : !transform.any_op
    check: |
      CHECK: x86vector.avx512.dot {{.*}} : vector<32xbf16> -> vector<16xf32>
      CHECK-NOT: vector.contract

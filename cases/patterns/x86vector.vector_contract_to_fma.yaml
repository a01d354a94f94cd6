description: Rewrites a contraction of one row and one step as a fused multiply-add.
respell: true
requires: transform.apply_patterns.x86vector.vector_contract_to_fma
cases:
  broadcasts-the-scalar-operand:
    payload: |
      func.func @f(%a: vector<1x1xf32>, %b: vector<1x8xf32>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
        %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
                                               affine_map<(m, n, k) -> (m, n)>],
                              iterator_types = ["parallel", "parallel", "reduction"]}
            %a, %b, %c : vector<1x1xf32>, vector<1x8xf32> into vector<1x8xf32>
        return %r : vector<1x8xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.x86vector.vector_contract_to_fma
      } : !transform.any_op
    check: |
      CHECK: vector.broadcast
      CHECK: vector.fma {{.*}} : vector<8xf32>
      CHECK-NOT: vector.contract
    execute: true

description: Rewrites contractions of 8-bit integers with Neon's matrix instructions.
respell: true
requires: transform.apply_patterns.arm_neon.vector_contract_to_i8mm
cases:
  uses-the-signed-instruction:
    payload: |
      func.func @f(%a: vector<2x8xi8>, %b: vector<2x8xi8>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
        %x = arith.extsi %a : vector<2x8xi8> to vector<2x8xi32>
        %y = arith.extsi %b : vector<2x8xi8> to vector<2x8xi32>
        %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
                                               affine_map<(m, n, k) -> (m, n)>],
                              iterator_types = ["parallel", "parallel", "reduction"]}
            %x, %y, %c : vector<2x8xi32>, vector<2x8xi32> into vector<2x2xi32>
        return %r : vector<2x2xi32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.arm_neon.vector_contract_to_i8mm
      } : !transform.any_op
    check: |
      CHECK: arm_neon.intr.smmla {{.*}} : vector<16xi8> to vector<4xi32>
      CHECK-NOT: vector.contract

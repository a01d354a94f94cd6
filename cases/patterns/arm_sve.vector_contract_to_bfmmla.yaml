description: Rewrites scalable contractions of bf16 with SVE's matrix instruction.
respell: true
requires: transform.apply_patterns.arm_sve.vector_contract_to_bfmmla
cases:
  multiplies-one-tile:
    payload: |
      func.func @f(%a: vector<2x4xbf16>, %b: vector<[2]x4xbf16>, %c: vector<2x[2]xf32>) -> vector<2x[2]xf32> {
        %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>,
                                               affine_map<(m, n, k) -> (m, n)>],
                              iterator_types = ["parallel", "parallel", "reduction"]}
            %a, %b, %c : vector<2x4xbf16>, vector<[2]x4xbf16> into vector<2x[2]xf32>
        return %r : vector<2x[2]xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.arm_sve.vector_contract_to_bfmmla
      } : !transform.any_op
    check: |
      CHECK: arm_sve.intr.bfmmla {{.*}} : vector<[8]xbf16> to vector<[4]xf32>
      CHECK-NOT: vector.contract

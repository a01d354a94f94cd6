description: Unrolls contractions to the size that a subgroup multiplies at once.
respell: true
cases:
  splits-the-contraction-into-native-tiles:
    payload-file: ../payloads/vector-contract-4x8x6.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.gpu.unroll_vectors_subgroup_mma [2, 3, 4]
      } : !transform.any_op
    check: |
      CHECK-COUNT-8: vector.contract {{.*}} : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
      CHECK-NOT: vector.contract
    execute: true

description: Unrolls a matrix product to a given size.
respell: true
requires: transform.apply_patterns.vector.unroll_contract
cases:
  splits-the-contraction-into-tiles:
    payload-file: ../payloads/vector-contract-4x8x6.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.unroll_contract [2, 3, 4]
      } : !transform.any_op
    check: |
      CHECK-COUNT-8: vector.contract {{.*}} : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
      CHECK-NOT: vector.contract
    execute: true

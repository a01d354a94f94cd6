description: Unrolls a multi_reduction of two dimensions.
respell: true
requires: transform.apply_patterns.vector.multi_reduction_unrolling
cases:
  reduces-each-row:
    payload-file: ../payloads/vector-row-sums.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.multi_reduction_unrolling lowering_strategy = innerreduction
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.reduction <add>, {{.*}} : vector<4xf32> into f32
      CHECK-NOT: vector.multi_reduction
    execute: true

description: Transposes the source of a multi_reduction so that the reduced dimensions stand together.
respell: true
requires: transform.apply_patterns.vector.reorder_multi_reduction_dims
cases:
  moves-the-reduced-dimension-outermost:
    payload-file: ../payloads/vector-row-sums.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.reorder_multi_reduction_dims lowering_strategy = innerparallel
      } : !transform.any_op
    check: |
      CHECK: %[[COLUMNS:[a-z0-9_]+]] = vector.transpose %arg0, [1, 0]
      CHECK: vector.multi_reduction <add>, %[[COLUMNS]], %arg1 [0]
    execute: true

description: Drops dimensions of size one from linalg ops, with reshapes.
respell: true
cases:
  collapses-the-operands:
    payload-file: ../payloads/negate-one-row.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
      } : !transform.any_op
    check: |
      CHECK: tensor.collapse_shape %arg0 {{.*}} : tensor<1x5xf32> into tensor<5xf32>
      CHECK: %[[ROW:[a-z0-9_]+]] = linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: tensor.expand_shape %[[ROW]]
    execute:
      expand-shape-output-shape: true
      else: false  # no build with a runner reads the old expand_shape

description: Drops dimensions of size one from linalg ops, with slices.
respell: true
cases:
  slices-the-operands:
    payload-file: ../payloads/negate-one-row.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
      } : !transform.any_op
    check: |
      CHECK: tensor.extract_slice %arg0[0, 0] [1, 5] [1, 1] : tensor<1x5xf32> to tensor<5xf32>
      CHECK: %[[ROW:[a-z0-9_]+]] = linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: tensor.insert_slice %[[ROW]] into %arg1
    execute: true

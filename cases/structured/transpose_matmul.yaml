description: Transposes one input of a matrix product, to use the product that reads it transposed.
respell: true
requires: transform.structured.transpose_matmul
cases:
  transposes-the-left-input-by-default:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: &left |
      %matmul = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.transpose_matmul %matmul : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[A:.+]] = linalg.transpose ins(%arg0 : {{.*}} permutation = [1, 0]
      CHECK: linalg.matmul_transpose_a ins(%[[A]], %arg1 : tensor<7x5xf32>, tensor<7x6xf32>)
    execute: true

  transposes-the-right-input:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.transpose_matmul %matmul <rhs> : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[B:.+]] = linalg.transpose ins(%arg1 : {{.*}} permutation = [1, 0]
      CHECK: linalg.matmul_transpose_b ins(%arg0, %[[B]] : tensor<5x7xf32>, tensor<6x7xf32>)
    execute: true

  keeps-the-batch-dimension-first:
    payload: |
      func.func @batch(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>, %c: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
        %r = linalg.batch_matmul ins(%a, %b : tensor<2x3x4xf32>, tensor<2x4x5xf32>) outs(%c : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
        return %r : tensor<2x3x5xf32>
      }
    transform: *left
    check: |
      CHECK: %[[A:.+]] = linalg.transpose ins(%arg0 : {{.*}} permutation = [0, 2, 1]
      CHECK: linalg.batch_matmul_transpose_a ins(%[[A]], %arg1 : tensor<2x4x3xf32>, tensor<2x4x5xf32>)
    execute: true

  refuses-buffers:
    payload-file: ../payloads/matmul-5x7x6-buffers.mlir
    transform: *left
    diagnostics:
      - at: linalg.matmul
        error: not supported

  refuses-a-product-with-its-own-maps:
    payload: |
      func.func @matmul(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
        %r = linalg.matmul
            indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
            ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
        return %r : tensor<4x4xf32>
      }
    transform: *left
    diagnostics:
      "<20": [{at: indexing_maps, error: "region expects 3 args, got 0"}]
      else:
        - at: linalg.matmul
          error: not supported

description: sparse_tensor.match.sparse_inout succeeds on an op with a sparse operand or result.
respell: true
requires: transform.sparse_tensor.match.sparse_inout
cases:
  finds-the-op-with-a-sparse-operand:
    payload: &sparse |
      #rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
      func.func @twice(%a: tensor<4x8xf32, #rows>, %b: tensor<8x8xf32>, %c: tensor<4x8xf32>) -> tensor<4x8xf32> {
        %sparse = linalg.matmul ins(%a, %b : tensor<4x8xf32, #rows>, tensor<8x8xf32>)
                                outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
        %dense = linalg.matmul {dense} ins(%sparse, %b : tensor<4x8xf32>, tensor<8x8xf32>)
                               outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
        return %dense : tensor<4x8xf32>
      }
    transform: |
      transform.named_sequence @is_sparse(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        %sparse = transform.sparse_tensor.match.sparse_inout %op : (!transform.any_op) -> !transform.any_op
        transform.yield %sparse : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @is_sparse in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "matched" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: matched
      CHECK: linalg.matmul {matched} ins(%arg0,
      CHECK-NOT: matched

  fails-on-dense-operands:
    payload: *sparse
    transform: |
      %dense = transform.structured.match ops{["linalg.matmul"]} attributes {dense} in %root
          : (!transform.any_op) -> !transform.any_op
      %sparse = transform.sparse_tensor.match.sparse_inout %dense : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: "%dense = linalg.matmul"
        error: operation has no sparse input or output

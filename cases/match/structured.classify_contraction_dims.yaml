description: classify_contraction_dims gives the positions of the batch, m, n and k loops.
respell: true
cases:
  classifies-a-batched-product:
    payload: |
      func.func @batched(%a: tensor<2x4x8xf32>, %b: tensor<2x8x6xf32>, %c: tensor<2x4x6xf32>) -> tensor<2x4x6xf32> {
        %r = linalg.batch_matmul ins(%a, %b : tensor<2x4x8xf32>, tensor<2x8x6xf32>)
                                 outs(%c : tensor<2x4x6xf32>) -> tensor<2x4x6xf32>
        return %r : tensor<2x4x6xf32>
      }
    transform: |
      %target = transform.structured.match ops{["linalg.batch_matmul"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %batch, %m, %n, %k = transform.match.structured %target
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
             !transform.param<i64>) {
      ^bb0(%op: !transform.any_op):
        %d:4 = transform.match.structured.classify_contraction_dims %op
            : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
               !transform.param<i64>)
        transform.match.structured.yield %d#0, %d#1, %d#2, %d#3
            : !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>
      }
      transform.annotate %target "batch" = %batch : !transform.any_op, !transform.param<i64>
      transform.annotate %target "m" = %m : !transform.any_op, !transform.param<i64>
      transform.annotate %target "n" = %n : !transform.any_op, !transform.param<i64>
      transform.annotate %target "k" = %k : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.batch_matmul {batch = 0 : i64, k = 3 : i64, m = 1 : i64, n = 2 : i64}

  fails-on-an-op-with-one-input:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.generic"]} attributes {row_sum} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %d:4 = transform.match.structured.classify_contraction_dims %op
            : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
               !transform.param<i64>)
      }
    diagnostics:
      - at: classify_contraction_dims
        error: could not infer contraction dimensions

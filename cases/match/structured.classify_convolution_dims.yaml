description: classify_convolution_dims gives the positions of a convolution's loops, its strides and its dilations.
respell: true
cases:
  classifies-a-strided-convolution:
    payload-file: ../payloads/match-strided-convolution.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %dims:8 = transform.match.structured %target
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
             !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
             !transform.param<i64>) {
      ^bb0(%op: !transform.any_op):
        %d:8 = transform.match.structured.classify_convolution_dims %op
            : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
               !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
               !transform.param<i64>)
        transform.match.structured.yield %d#0, %d#1, %d#2, %d#3, %d#4, %d#5, %d#6, %d#7
            : !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
              !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>
      }
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %depths = transform.num_associations %dims#5 : (!transform.param<i64>) -> !transform.param<i64>
      transform.annotate %func "batch" = %dims#0 : !transform.any_op, !transform.param<i64>
      transform.annotate %func "image" = %dims#1 : !transform.any_op, !transform.param<i64>
      transform.annotate %func "output_channel" = %dims#2 : !transform.any_op, !transform.param<i64>
      transform.annotate %func "filter" = %dims#3 : !transform.any_op, !transform.param<i64>
      transform.annotate %func "input_channel" = %dims#4 : !transform.any_op, !transform.param<i64>
      transform.annotate %func "depths" = %depths : !transform.any_op, !transform.param<i64>
      transform.annotate %func "stride" = %dims#6 : !transform.any_op, !transform.param<i64>
      transform.annotate %func "dilation" = %dims#7 : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {batch = 0 : i64, depths = 0 : i64, dilation = 3 : i64, filter = 3 : i64, image = 1 : i64,
      CHECK-SAME: input_channel = 4 : i64, output_channel = 2 : i64, stride = 2 : i64}

  fails-on-a-matrix-product:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %d:8 = transform.match.structured.classify_convolution_dims %op
            : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
               !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>,
               !transform.param<i64>)
      }
    diagnostics:
      - at: classify_convolution_dims
        error: could not infer convolution dimensions

description: Drops a window dimension of size one from a 2-D convolution or pooling.
respell: true
cases:
  lowers-a-one-row-convolution:
    payload: |
      func.func @conv(%in: tensor<1x1x7x2xf32>, %filter: tensor<1x3x2x4xf32>, %out: tensor<1x1x5x4xf32>) -> tensor<1x1x5x4xf32> {
        %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
            ins(%in, %filter : tensor<1x1x7x2xf32>, tensor<1x3x2x4xf32>) outs(%out : tensor<1x1x5x4xf32>) -> tensor<1x1x5x4xf32>
        return %r : tensor<1x1x5x4xf32>
      }
    transform: &decompose |
      %op = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %lower = transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
    python: |
      structured.DecomposeOp(structured.MatchOp.match_op_names(root, ["linalg.conv_2d_nhwc_hwcf"]))
    check: |
      CHECK: %[[R:.+]] = linalg.conv_1d_nwc_wcf {{.*}} : tensor<1x7x2xf32>, tensor<3x2x4xf32>) {{.*}} -> tensor<1x5x4xf32>
      CHECK: tensor.insert_slice %[[R]] into %arg2
    execute: true

  keeps-the-stride-of-the-other-dimension:
    payload: |
      func.func @pool(%in: tensor<1x7x1x2xf32>, %window: tensor<3x1xf32>, %out: tensor<1x3x1x2xf32>) -> tensor<1x3x1x2xf32> {
        %r = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
            ins(%in, %window : tensor<1x7x1x2xf32>, tensor<3x1xf32>) outs(%out : tensor<1x3x1x2xf32>) -> tensor<1x3x1x2xf32>
        return %r : tensor<1x3x1x2xf32>
      }
    transform: *decompose
    check: "CHECK: linalg.pooling_nwc_max {{.*}}strides = dense<2>{{.*}} -> tensor<1x3x2xf32>"
    execute: true

  lowers-a-depthwise-convolution:
    payload: |
      func.func @conv(%in: tensor<1x1x7x2xf32>, %filter: tensor<1x3x2xf32>, %out: tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32> {
        %r = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
            ins(%in, %filter : tensor<1x1x7x2xf32>, tensor<1x3x2xf32>) outs(%out : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
        return %r : tensor<1x1x5x2xf32>
      }
    transform: *decompose
    check: "CHECK: linalg.depthwise_conv_1d_nwc_wc {{.*}} -> tensor<1x5x2xf32>"
    execute: true

  refuses-a-full-window:
    payload-file: ../payloads/conv-nhwc-hwcf.mlir
    transform: *decompose
    diagnostics:
      - at: transform.structured.decompose
        error: failed to apply

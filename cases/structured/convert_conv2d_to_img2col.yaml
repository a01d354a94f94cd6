description: Rewrites a convolution as a copy of its windows and a matrix product.
respell: true
cases:
  unfolds-the-windows-of-an-nhwc-image:
    payload-file: ../payloads/conv-nhwc-hwcf.mlir
    transform: &img2col |
      %conv = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %windows, %result = transform.structured.convert_conv2d_to_img2col %conv
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %windows "windows" : !transform.any_op
      transform.annotate %result "result" : !transform.any_op
    check: |
      CHECK: %[[WINDOWS:.+]] = linalg.generic {{.*}} tensor<1x20x18xf32>) attrs = {windows}
      CHECK: linalg.generic {{.*}} ins(%[[WINDOWS]], %{{.+}} : tensor<1x20x18xf32>, tensor<18x4xf32>)
      CHECK: tensor.expand_shape {{.*}} {result} : tensor<1x20x4xf32> into tensor<1x4x5x4xf32>
    execute: &where-it-lowers
      iree-20240226.813: false  # it has no runner, and later builds reject its tensor.expand_shape
      else: true

  unfolds-a-strided-nchw-image:
    payload: |
      func.func @conv(%image: tensor<1x2x7x9xf32>, %filter: tensor<5x2x3x3xf32>, %out: tensor<1x5x3x4xf32>) -> tensor<1x5x3x4xf32> {
        %r = linalg.conv_2d_nchw_fchw {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
            ins(%image, %filter : tensor<1x2x7x9xf32>, tensor<5x2x3x3xf32>) outs(%out : tensor<1x5x3x4xf32>) -> tensor<1x5x3x4xf32>
        return %r : tensor<1x5x3x4xf32>
      }
    transform: *img2col
    check: |
      CHECK: linalg.generic {{.*}} tensor<1x18x12xf32>) attrs = {windows}
      CHECK: linalg.generic {{.*}} : tensor<5x18xf32>, tensor<1x18x12xf32>)
      CHECK: tensor.expand_shape {{.*}} {result}
    execute: *where-it-lowers

  unfolds-for-an-fhwc-filter:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: *img2col
    check: |
      CHECK: linalg.generic {{.*}} tensor<1x16x18xf32>) attrs = {windows}
      CHECK: linalg.generic {{.*}} : tensor<1x16x18xf32>, tensor<5x18xf32>)
      CHECK: tensor.expand_shape {{.*}} {result}
    execute: *where-it-lowers

  refuses-another-op:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %windows, %result = transform.structured.convert_conv2d_to_img2col %matmul
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.convert_conv2d_to_img2col
        error: failed to apply

  unfolds-a-dilated-window-or-refuses-it:
    payload: |
      func.func @conv(%image: tensor<1x6x7x2xf32>, %filter: tensor<2x2x2x3xf32>, %out: tensor<1x4x5x3xf32>) -> tensor<1x4x5x3xf32> {
        %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<2> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
            ins(%image, %filter : tensor<1x6x7x2xf32>, tensor<2x2x2x3xf32>) outs(%out : tensor<1x4x5x3xf32>) -> tensor<1x4x5x3xf32>
        return %r : tensor<1x4x5x3xf32>
      }
    transform: *img2col
    diagnostics:
      img2col-dilations: []
      else:
        - at: transform.structured.convert_conv2d_to_img2col
          error: failed to apply
    check: "CHECK: linalg.generic {{.*}} tensor<1x20x8xf32>) attrs = {windows}"
    execute: true

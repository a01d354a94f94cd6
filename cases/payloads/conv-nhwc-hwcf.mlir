func.func @conv(%image: tensor<1x6x7x2xf32>, %filter: tensor<3x3x2x4xf32>, %out: tensor<1x4x5x4xf32>) -> tensor<1x4x5x4xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x6x7x2xf32>, tensor<3x3x2x4xf32>) outs(%out : tensor<1x4x5x4xf32>) -> tensor<1x4x5x4xf32>
  return %r : tensor<1x4x5x4xf32>
}

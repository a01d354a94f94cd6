func.func @conv(%image: tensor<1x6x6x2xf32>, %filter: tensor<5x3x3x2xf32>, %out: tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x6x6x2xf32>, tensor<5x3x3x2xf32>) outs(%out : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return %r : tensor<1x4x4x5xf32>
}

func.func @strided(%in: tensor<2x16x3xf32>, %filter: tensor<4x3x5xf32>, %out: tensor<2x4x5xf32>)
    -> tensor<2x4x5xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%in, %filter : tensor<2x16x3xf32>, tensor<4x3x5xf32>)
      outs(%out : tensor<2x4x5xf32>) -> tensor<2x4x5xf32>
  return %r : tensor<2x4x5xf32>
}

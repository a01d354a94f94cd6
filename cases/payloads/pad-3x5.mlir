func.func @pad(%t: tensor<3x5xf32>, %value: f32) -> tensor<6x8xf32> {
  %r = tensor.pad %t low[1, 0] high[2, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<3x5xf32> to tensor<6x8xf32>
  return %r : tensor<6x8xf32>
}

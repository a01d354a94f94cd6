func.func @row_maxima(%a: tensor<3x5xf32>, %out: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]} ins(%a : tensor<3x5xf32>) outs(%out : tensor<3xf32>) {
  ^bb0(%x: f32, %best: f32):
    %m = arith.maximumf %x, %best : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

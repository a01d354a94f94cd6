#id = affine_map<(i, j) -> (i, j)>
func.func @subtract(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %out: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%out : tensor<3x5xf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %d = arith.subf %x, %y : f32
    linalg.yield %d : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

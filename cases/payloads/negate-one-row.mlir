#same = affine_map<(i, j) -> (i, j)>
func.func @f(%t: tensor<1x5xf32>, %d: tensor<1x5xf32>) -> tensor<1x5xf32> {
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<1x5xf32>) outs(%d : tensor<1x5xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<1x5xf32>
  return %r : tensor<1x5xf32>
}

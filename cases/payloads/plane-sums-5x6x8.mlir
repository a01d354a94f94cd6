func.func @plane_sums(%in: tensor<5x6x8xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k, l) -> (i, k, l)>, affine_map<(i, k, l) -> (i)>],
                       iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%in : tensor<5x6x8xf32>) outs(%out : tensor<5xf32>) {
  ^bb0(%x: f32, %so_far: f32):
    %sum = arith.addf %so_far, %x : f32
    linalg.yield %sum : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}

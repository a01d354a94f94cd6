func.func @row_sums(%in: tensor<5x12xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<5x12xf32>) outs(%out : tensor<5xf32>) {
  ^bb0(%x: f32, %so_far: f32):
    %next = arith.addf %so_far, %x : f32
    linalg.yield %next : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}

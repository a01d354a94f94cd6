func.func @both(%in: tensor<5x12xf32>, %sums: tensor<5xf32>, %maxima: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
                         iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<5x12xf32>) outs(%sums, %maxima : tensor<5xf32>, tensor<5xf32>) {
  ^bb0(%x: f32, %old_sum: f32, %old_maximum: f32):
    %sum = arith.addf %old_sum, %x : f32
    %maximum = arith.maximumf %old_maximum, %x : f32
    linalg.yield %sum, %maximum : f32, f32
  } -> (tensor<5xf32>, tensor<5xf32>)
  return %r#0, %r#1 : tensor<5xf32>, tensor<5xf32>
}

#same = affine_map<(i, j) -> (i, j)>
#swapped = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
func.func @layer(%a: tensor<4x8xf16>, %b: tensor<8x6xf16>, %c: tensor<4x6xf32>, %t: tensor<6x4xf32>, %s: tensor<6xf32>)
    -> (tensor<6x4xf32>, tensor<6xf32>) {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<4x8xf16>, tensor<8x6xf16>)
                           outs(%init : tensor<4x6xf32>) -> tensor<4x6xf32>
  %squared = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%product : tensor<4x6xf32>) outs(%c : tensor<4x6xf32>) attrs = {square} {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.mulf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<4x6xf32>
  %turned = linalg.generic {indexing_maps = [#swapped, #same], iterator_types = ["parallel", "parallel"]}
      ins(%squared : tensor<4x6xf32>) outs(%t : tensor<6x4xf32>) attrs = {transpose} {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<6x4xf32>
  %sums = linalg.generic {indexing_maps = [#same, #row], iterator_types = ["parallel", "reduction"]}
      ins(%turned : tensor<6x4xf32>) outs(%s : tensor<6xf32>) attrs = {row_sum} {
  ^bb0(%x: f32, %sum: f32):
    %y = arith.addf %x, %sum : f32
    linalg.yield %y : f32
  } -> tensor<6xf32>
  return %turned, %sums : tensor<6x4xf32>, tensor<6xf32>
}
// A param with two values is shown by annotating these.
func.func private @first() attributes {slot}
func.func private @second() attributes {slot}

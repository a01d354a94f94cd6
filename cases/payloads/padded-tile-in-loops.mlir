// The padded rows of %a depend on the outer loop alone.
func.func @matmul(%a: tensor<6x7xf32>, %b: tensor<7x8xf32>, %c: tensor<6x8xf32>) -> tensor<6x8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9x8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<9x8xf32>) -> tensor<9x8xf32>
  %tall = tensor.insert_slice %b into %zeros[0, 0] [7, 8] [1, 1] : tensor<7x8xf32> into tensor<9x8xf32>
  %r = scf.for %i = %c0 to %c6 step %c2 iter_args(%outer = %c) -> tensor<6x8xf32> {
    %row = scf.for %j = %c0 to %c8 step %c4 iter_args(%inner = %outer) -> tensor<6x8xf32> {
      %rows = tensor.extract_slice %a[%i, 0] [2, 7] [1, 1] : tensor<6x7xf32> to tensor<2x7xf32>
      %padded = tensor.pad %rows nofold low[0, 0] high[0, 2] {
      ^bb0(%x: index, %y: index):
        tensor.yield %zero : f32
      } : tensor<2x7xf32> to tensor<2x9xf32>
      %columns = tensor.extract_slice %tall[0, %j] [9, 4] [1, 1] : tensor<9x8xf32> to tensor<9x4xf32>
      %tile = tensor.extract_slice %inner[%i, %j] [2, 4] [1, 1] : tensor<6x8xf32> to tensor<2x4xf32>
      %product = linalg.matmul ins(%padded, %columns : tensor<2x9xf32>, tensor<9x4xf32>) outs(%tile : tensor<2x4xf32>) -> tensor<2x4xf32>
      %next = tensor.insert_slice %product into %inner[%i, %j] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<6x8xf32>
      scf.yield %next : tensor<6x8xf32>
    } {inner}
    scf.yield %row : tensor<6x8xf32>
  } {outer}
  return %r : tensor<6x8xf32>
}

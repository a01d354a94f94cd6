// Adds 10 * row + column to each element, so a tile that loses its offset gives other numbers.
func.func @stamp(%in: tensor<5x7xi32>, %out: tensor<5x7xi32>) -> tensor<5x7xi32> {
  %ten = arith.constant 10 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%in : tensor<5x7xi32>) outs(%out : tensor<5x7xi32>) {
  ^bb0(%x: i32, %unused: i32):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %tens = arith.muli %row, %ten : index
    %position = arith.addi %tens, %column : index
    %stamp = arith.index_cast %position : index to i32
    %sum = arith.addi %x, %stamp : i32
    linalg.yield %sum : i32
  } -> tensor<5x7xi32>
  return %r : tensor<5x7xi32>
}

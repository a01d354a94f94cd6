func.func @every_third(%data: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %size = memref.dim %data, %c0 : memref<?xf32>
  scf.for %i = %c0 to %size step %c3 {
    %x = memref.load %data[%i] : memref<?xf32>
    %square = arith.mulf %x, %x : f32
    memref.store %square, %data[%i] : memref<?xf32>
  }
  return
}

func.func @squares(%in: memref<10xf32>, %out: memref<10xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to %c10 step %c1 {
    %x = memref.load %in[%i] : memref<10xf32>
    %square = arith.mulf %x, %x : f32
    memref.store %square, %out[%i] : memref<10xf32>
  }
  return
}

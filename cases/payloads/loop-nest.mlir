func.func @nest(%in: memref<4x6xf32>, %out: memref<4x6xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c6 step %c1 {
      %x = memref.load %in[%i, %j] : memref<4x6xf32>
      %square = arith.mulf %x, %x : f32
      memref.store %square, %out[%i, %j] : memref<4x6xf32>
    } {inner}
  } {outer}
  return
}

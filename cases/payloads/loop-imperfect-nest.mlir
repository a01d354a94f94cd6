func.func @scale_rows(%factors: memref<4xf32>, %data: memref<4x6xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %factor = memref.load %factors[%i] : memref<4xf32>
    scf.for %j = %c0 to %c6 step %c1 {
      %x = memref.load %data[%i, %j] : memref<4x6xf32>
      %scaled = arith.mulf %x, %factor : f32
      memref.store %scaled, %data[%i, %j] : memref<4x6xf32>
    }
  } {outer}
  return
}

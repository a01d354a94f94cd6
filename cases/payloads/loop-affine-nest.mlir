func.func @nest(%in: memref<4x6xf32>, %out: memref<4x6xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %x = affine.load %in[%i, %j] : memref<4x6xf32>
      %square = arith.mulf %x, %x : f32
      affine.store %square, %out[%i, %j] : memref<4x6xf32>
    } {inner}
  } {outer}
  return
}

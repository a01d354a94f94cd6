func.func @grid(%in: memref<4x6xf32>, %out: memref<4x6xf32>) {
  scf.forall (%i, %j) = (1, 0) to (4, 6) step (1, 2) {
    %x = memref.load %in[%i, %j] : memref<4x6xf32>
    memref.store %x, %out[%i, %j] : memref<4x6xf32>
  }
  return
}

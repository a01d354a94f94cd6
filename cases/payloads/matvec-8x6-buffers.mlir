func.func @product(%a: memref<8x6xf32>, %x: memref<6xf32>, %y: memref<8xf32>) {
  linalg.matvec ins(%a, %x : memref<8x6xf32>, memref<6xf32>) outs(%y : memref<8xf32>)
  return
}

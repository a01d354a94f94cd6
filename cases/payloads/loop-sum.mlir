func.func @sum(%in: memref<6xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %total = scf.for %i = %c0 to %c6 step %c1 iter_args(%sum = %start) -> f32 {
    %x = memref.load %in[%i] : memref<6xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %total : f32
}

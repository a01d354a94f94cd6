func.func @once(%in: memref<6xf32>, %start: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %total = scf.for %i = %c2 to %c5 step %c4 iter_args(%sum = %start) -> f32 {
    %x = memref.load %in[%i] : memref<6xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %total : f32
}

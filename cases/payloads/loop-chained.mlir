func.func @chained(%start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %start) -> f32 {
    %next = arith.addf %x, %x : f32
    scf.yield %next : f32
  }
  %second = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %first) -> f32 {
    %next = arith.mulf %x, %x : f32
    scf.yield %next : f32
  }
  return %second : f32
}

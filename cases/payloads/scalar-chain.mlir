func.func @chain(%a: f32, %b: f32) -> f32 {
  %sum = arith.addf %a, %b : f32
  %product = arith.mulf %sum, %b : f32
  %again = arith.addf %product, %a : f32
  %difference = arith.subf %again, %product : f32
  return %difference : f32
}

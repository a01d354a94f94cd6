func.func @f(%m: memref<32x128xf32>, %start: vector<32x32xf32>) -> vector<32x32xf32> {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c128 = arith.constant 128 : index
  %descriptor = xegpu.create_nd_tdesc %m : memref<32x128xf32> -> !xegpu.tensor_desc<32x32xf32>
  %r = scf.for %j = %c0 to %c128 step %c32 iter_args(%sum = %start) -> vector<32x32xf32> {
    %tile = xegpu.load_nd %descriptor[%c0, %j] : !xegpu.tensor_desc<32x32xf32> -> vector<32x32xf32>
    %next = arith.addf %tile, %sum : vector<32x32xf32>
    scf.yield %next : vector<32x32xf32>
  }
  return %r : vector<32x32xf32>
}

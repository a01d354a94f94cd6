func.func @wide(%a: i32, %b: i32) -> i32 {
  %low, %high = arith.mulsi_extended %a, %b : i32
  %sum = arith.addi %low, %a : i32
  %mixed = arith.xori %high, %sum : i32
  return %mixed : i32
}

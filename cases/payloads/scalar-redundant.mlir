func.func @redundant(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %first = arith.muli %a, %b : i32
  %second = arith.muli %a, %b : i32
  %same = arith.addi %first, %zero : i32
  %dead = arith.xori %a, %b : i32
  %result = arith.shli %same, %second : i32
  return %result : i32
}

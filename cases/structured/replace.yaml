description: Replaces ops with a copy of the op in its region.
respell: true
cases:
  swaps-in-the-op-of-its-region:
    payload: &constant |
      func.func @f() -> i32 {
        %old = arith.constant 1 : i32
        return %old : i32
      }
    transform: |
      %old = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.replace %old {
        %value = arith.constant 42 : i32
      } : (!transform.any_op) -> !transform.any_op
      transform.annotate %new "new" : !transform.any_op
    check: |
      CHECK: %[[NEW:.+]] = arith.constant {new} 42 : i32
      CHECK-NEXT: return %[[NEW]]

  replaces-a-whole-function:
    payload: *constant
    transform: |
      %old = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.replace %old {
        builtin.module attributes {test.stub} {}
      } : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: module attributes {test.stub}
      CHECK-NOT: func.func

  refuses-a-target-with-operands:
    payload: *constant
    transform: |
      %old = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.replace %old {
        builtin.module attributes {test.stub} {}
      } : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.replace
        error: expected target without operands

description: Inserts a call, and lets its results stand in for existing values.
respell: true
cases:
  replaces-a-value-by-a-call:
    payload: &payload |
      func.func private @twice(%x: f32) -> f32 {
        %two = arith.constant 2.0 : f32
        %r = arith.mulf %x, %two : f32
        return %r : f32
      }
      func.func @f(%x: f32) -> f32 {
        %minus = arith.negf %x : f32
        %sum = arith.addf %minus, %minus : f32
        return %sum : f32
      }
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %neg = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
      %in = transform.get_result %neg[0] : (!transform.any_op) -> !transform.any_value
      %out = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
      %call = transform.func.cast_and_call @twice(%in) -> %out before %add
          : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    check: |
      CHECK: %[[MINUS:[a-z0-9_]+]] = arith.negf
      CHECK-NEXT: %[[CALL:[a-z0-9_]+]] = call @twice(%[[MINUS]])
      CHECK-NEXT: arith.addf
      CHECK-NEXT: return %[[CALL]]
    execute: true

  calls-a-function-handle-after-the-insertion-point:
    payload: *payload
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %twice = transform.get_parent_op %mul : (!transform.any_op) -> !transform.any_op
      %neg = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
      %in = transform.get_result %neg[0] : (!transform.any_op) -> !transform.any_value
      %out = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
      %call = transform.func.cast_and_call %twice(%in) -> %out after %add
          : (!transform.any_op, !transform.any_value, !transform.any_value, !transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[MINUS:[a-z0-9_]+]] = arith.negf
      CHECK-NEXT: arith.addf
      CHECK-NEXT: %[[CALL:[a-z0-9_]+]] = call @twice(%[[MINUS]])
      CHECK-NEXT: return %[[CALL]]
    execute: true

  refuses-an-unknown-function:
    payload: *payload
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %call = transform.func.cast_and_call @thrice before %add : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.func.cast_and_call
        error: unresolved symbol @thrice

  refuses-too-few-inputs:
    payload: *payload
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %call = transform.func.cast_and_call @twice before %add : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: func.func private @twice
        error: mismatch between number of function arguments 1 and number of inputs 0

  refuses-an-input-that-is-defined-later:
    payload: *payload
    transform: |
      %add = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %in = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
      %call = transform.func.cast_and_call @twice(%in) before %add
          : (!transform.any_op, !transform.any_value) -> !transform.any_op
    diagnostics:
      - at: transform.func.cast_and_call
        error: does not dominate insertion point

  refuses-two-insertion-points:
    payload: *payload
    transform: |
      %both = transform.structured.match ops{["arith.addf", "arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
      %call = transform.func.cast_and_call @twice before %both : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.func.cast_and_call
        error: Only one op can be specified as an insertion point

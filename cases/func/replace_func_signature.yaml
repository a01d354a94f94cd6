description: Reorders the arguments and results of a function.
respell: true
requires: transform.func.replace_func_signature
cases:
  reorders-the-function-and-its-calls:
    payload: &payload |
      func.func private @g(%a: f32, %b: i32, %c: f64) -> (f32, i32) {
        return %a, %b : f32, i32
      }
      func.func @f(%a: f32, %b: i32, %c: f64) -> (f32, i32) {
        %r:2 = call @g(%a, %b, %c) : (f32, i32, f64) -> (f32, i32)
        return %r#0, %r#1 : f32, i32
      }
    transform: |
      %module, %g = transform.func.replace_func_signature @g args_interchange = [2, 1, 0] results_interchange = [1, 0]
          at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: func.func private @g(%arg0: f64, %arg1: i32, %arg2: f32) -> (i32, f32)
      CHECK-NEXT: return %arg1, %arg2
      CHECK: %[[R:[a-z0-9_]+]]:2 = call @g(%arg2, %arg1, %arg0)
      CHECK-NEXT: return %[[R]]#1, %[[R]]#0
    execute: true

  rotates-the-arguments:
    description: Unlike a swap, a rotation differs from its inverse.
    payload: *payload
    transform: |
      %module, %g = transform.func.replace_func_signature @g args_interchange = [1, 2, 0] results_interchange = [0, 1]
          at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: func.func private @g(%arg0: i32, %arg1: f64, %arg2: f32) -> (f32, i32)
      CHECK-NEXT: return %arg2, %arg0
      CHECK: call @g(%arg1, %arg2, %arg0)
    execute: true

  refuses-an-unknown-function:
    payload: *payload
    transform: |
      %module, %g = transform.func.replace_func_signature @h args_interchange = [] results_interchange = []
          at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.func.replace_func_signature
        error: function with name '@h' not found

  refuses-a-short-interchange:
    payload: *payload
    transform: |
      %module, %g = transform.func.replace_func_signature @g args_interchange = [] results_interchange = []
          at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.func.replace_func_signature
        error: has 3 arguments, but 0 args interchange were given

  refuses-a-repeated-position:
    payload: *payload
    transform: |
      %module, %g = transform.func.replace_func_signature @g args_interchange = [0, 1, 2] results_interchange = [1, 1]
          at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.func.replace_func_signature
        error: results interchange must be unique

  rotates-the-results:
    payload: |
      func.func private @g(%a: f32, %b: f32, %c: f32) -> (f32, f32, f32) {
        return %a, %b, %c : f32, f32, f32
      }
      func.func @f(%a: f32, %b: f32, %c: f32) -> (f32, f32, f32) {
        %r:3 = call @g(%a, %b, %c) : (f32, f32, f32) -> (f32, f32, f32)
        return %r#0, %r#1, %r#2 : f32, f32, f32
      }
    transform: |
      %module, %g = transform.func.replace_func_signature @g args_interchange = [0, 1, 2] results_interchange = [1, 2, 0]
          at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: func.func private @g
      CHECK-NEXT: return %arg1, %arg2, %arg0
    execute: true

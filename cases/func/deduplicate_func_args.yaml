description: Merges the arguments to which a function's only call passes the same value.
respell: true
requires: transform.func.deduplicate_func_args
cases:
  merges-equal-arguments:
    payload: &payload |
      func.func private @g(%a: f32, %b: f32, %c: f32) -> f32 {
        %difference = arith.subf %a, %b : f32
        %r = arith.mulf %difference, %c : f32
        return %r : f32
      }
      func.func @f(%x: f32, %y: f32) -> f32 {
        %r = call @g(%x, %y, %x) : (f32, f32, f32) -> f32
        return %r : f32
      }
    transform: |
      %module, %g = transform.func.deduplicate_func_args @g at %root
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: func.func private @g(%arg0: f32, %arg1: f32) -> f32
      CHECK-NEXT: %[[DIFFERENCE:[a-z0-9_]+]] = arith.subf %arg0, %arg1
      CHECK-NEXT: arith.mulf %[[DIFFERENCE]], %arg0
      CHECK: call @g(%arg0, %arg1)
    execute: true

  refuses-an-unknown-function:
    payload: *payload
    transform: |
      %module, %g = transform.func.deduplicate_func_args @h at %root
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.func.deduplicate_func_args
        error: function with name '@h' is not found

  refuses-a-function-without-a-call:
    payload: *payload
    transform: |
      %module, %g = transform.func.deduplicate_func_args @f at %root
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.func.deduplicate_func_args
        error: failed to deduplicate function arguments

description: Converts functions, calls and returns to the LLVM dialect.
respell: true
cases:
  converts-a-function-and-its-call:
    payload: &payload |
      module @kernels {
        func.func private @g(f32) -> f32
        func.func @f(%x: f32) -> f32 {
          %r = call @g(%x) : (f32) -> f32
          return %r : f32
        }
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"]} : !transform.any_op
    check: |
      CHECK: llvm.func @f(%arg0: f32) -> f32
      CHECK-NEXT: %[[R:[a-z0-9_]+]] = llvm.call @g(%arg0)
      CHECK-NEXT: llvm.return %[[R]]

  refuses-to-run-without-a-type-converter:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.func.func_to_llvm
      } {legal_dialects = ["llvm"]} : !transform.any_op
    diagnostics:
      - at: transform.apply_conversion_patterns to
        error: pattern descriptor does not specify type converter

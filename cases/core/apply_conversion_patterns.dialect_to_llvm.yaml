description: dialect_to_llvm adds one dialect's patterns for lowering to the LLVM dialect.
respell: true
cases:
  lowers-only-the-named-dialect:
    payload: &scalar-to-lower |
      func.func @lower(%a: f32, %b: f32) -> f32 {
        %sum = arith.addf %a, %b : f32
        %size = math.absf %sum : f32
        return %size : f32
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %func {
        transform.apply_conversion_patterns.dialect_to_llvm "arith"
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.fadd
      CHECK-NEXT: math.absf
    diagnostics:
      "iree-*":  # IREE registers no dialect's lowering interface
        - at: dialect_to_llvm
          error: "dialect does not implement ConvertToLLVMPatternInterface or extension was not loaded: arith"
      else: []
    execute: true

  refuses-an-unknown-dialect:
    payload: *scalar-to-lower
    transform: |
      transform.apply_conversion_patterns to %root {
        transform.apply_conversion_patterns.dialect_to_llvm "no_such_dialect"
      } {legal_dialects = ["llvm"]} : !transform.any_op
    diagnostics:
      - at: dialect_to_llvm
        error: "unknown dialect or dialect not loaded: no_such_dialect"

  refuses-a-dialect-without-a-lowering:
    payload: *scalar-to-lower
    transform: |
      transform.apply_conversion_patterns to %root {
        transform.apply_conversion_patterns.dialect_to_llvm "transform"
      } {legal_dialects = ["llvm"]} : !transform.any_op
    diagnostics:
      - at: dialect_to_llvm
        error: dialect does not implement ConvertToLLVMPatternInterface

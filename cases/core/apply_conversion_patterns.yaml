description: apply_conversion_patterns runs a dialect conversion on the target.
respell: true
cases:
  converts-in-full:
    payload: &scalar-sum |
      func.func @sum(%a: f32, %b: f32) -> f32 {
        %sum = arith.addf %a, %b : f32
        return %sum : f32
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %func {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"], legal_ops = ["arith.addf"]} : !transform.any_op
    check: |
      CHECK: llvm.func @sum
      CHECK-NEXT: arith.addf
      CHECK-NEXT: llvm.return

  a-full-conversion-refuses-an-unknown-op:
    payload: *scalar-sum
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %func {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"]} : !transform.any_op
    diagnostics:
      - at: arith.addf
        error: failed to legalize operation 'arith.addf'
      - at: transform.apply_conversion_patterns to
        error: dialect conversion failed

  a-partial-conversion-keeps-an-unknown-op:
    payload: *scalar-sum
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %func {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.func @sum
      CHECK-NEXT: arith.addf

  a-partial-conversion-refuses-an-illegal-op:
    payload: *scalar-sum
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %func {
      } {illegal_ops = ["arith.addf"], partial_conversion} : !transform.any_op
    diagnostics:
      - at: arith.addf %a
        error: failed to legalize operation 'arith.addf' that was explicitly marked illegal
      - at: transform.apply_conversion_patterns to
        error: dialect conversion failed

  needs-a-type-converter:
    payload: *scalar-sum
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %func {
        transform.apply_conversion_patterns.func.func_to_llvm
      } {legal_dialects = ["llvm"]} : !transform.any_op
    diagnostics:
      - at: transform.apply_conversion_patterns to
        error: pattern descriptor does not specify type converter

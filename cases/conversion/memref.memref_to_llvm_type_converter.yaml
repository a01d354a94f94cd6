description: Builds the type converter to LLVM that the conversion patterns share.
respell: true
cases:
  passes-a-memref-as-its-descriptors-fields:
    payload: &payload |
      func.func @f(%m: memref<4xf32>) {
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64)

  narrows-the-index-type:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32}
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32, %arg3: i32, %arg4: i32)

  passes-a-bare-pointer-on-request:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {use_bare_ptr_call_conv = true}
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.func @f(%arg0: !llvm.ptr) {

  combines-two-options:
    payload: |
      func.func @f(%m: memref<4xf32>, %i: index) {
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.func.func_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 16 : i64, use_bare_ptr_call_conv = true}
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.func @f(%arg0: !llvm.ptr, %arg1: i16)

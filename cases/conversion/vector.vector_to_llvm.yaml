description: Converts vector ops to the LLVM dialect.
respell: true
cases:
  converts-a-reduction:
    payload: &payload |
      func.func @f(%v: vector<4xf32>) -> f32 {
        %r = vector.reduction <add>, %v : vector<4xf32> into f32
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.vector.vector_to_llvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK-NOT: reassoc
      CHECK: llvm.intr.vector.reduce.fadd
      CHECK-NOT: reassoc
    execute: true

  lets-llvm-reassociate-on-request:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.vector.vector_to_llvm {reassociate_fp_reductions = true}
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: llvm.intr.vector.reduce.fadd
      CHECK-SAME: reassoc

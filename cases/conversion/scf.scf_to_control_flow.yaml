description: Converts structured control flow to branches.
respell: true
requires: transform.apply_conversion_patterns.scf.scf_to_control_flow
cases:
  turns-a-loop-into-blocks:
    payload: |
      func.func @f(%x: f32) -> f32 {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%acc = %x) -> f32 {
          %next = arith.addf %acc, %x : f32
          scf.yield %next : f32
        }
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.scf.scf_to_control_flow
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {illegal_dialects = ["scf"], legal_dialects = ["arith", "cf", "func"]} : !transform.any_op
    check: |
      CHECK: cf.br ^bb1(
      CHECK: cf.cond_br
      CHECK: arith.addf
      CHECK: cf.br ^bb1(
      CHECK-NOT: scf.
    execute: true

description: Converts the types that structured control flow carries, and keeps its ops.
respell: true
cases:
  converts-the-type-that-a-branch-yields:
    payload: |
      func.func @f(%condition: i1, %a: index, %b: index) -> index {
        %r = scf.if %condition -> index {
          scf.yield %a : index
        } else {
          scf.yield %b : index
        }
        return %r : index
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.scf.structural_conversions
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {partial_conversion} : !transform.any_op
    check: |
      CHECK: %[[R:[a-z0-9_]+]] = scf.if %arg0 -> (i64)
      CHECK-COUNT-2: scf.yield %{{[^ ]+}} : i64
      CHECK: builtin.unrealized_conversion_cast %[[R]] : i64 to index
    execute: true

description: Converts GPU ops to ROCDL.
respell: true
requires: transform.apply_conversion_patterns.gpu.gpu_to_rocdl
cases:
  reads-the-work-item-id:
    payload: |
      gpu.module @kernels {
        func.func @f() -> index {
          %id = gpu.thread_id y
          return %id : index
        }
      }
    transform: |
      %f = transform.structured.match ops{["gpu.module"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.gpu.gpu_to_rocdl chipset = "gfx942"
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm", "rocdl"], partial_conversion} : !transform.any_op
    check: |
      CHECK: rocdl.workitem.id.y

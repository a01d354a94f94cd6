description: Converts GPU ops to NVVM.
respell: true
cases:
  reads-the-thread-id-from-its-register:
    payload: |
      gpu.module @kernels {
        func.func @f() -> index {
          %id = gpu.thread_id y
          gpu.barrier
          return %id : index
        }
      }
    transform: |
      %f = transform.structured.match ops{["gpu.module"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.gpu.gpu_to_nvvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm", "nvvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: nvvm.read.ptx.sreg.tid.y
      CHECK: nvvm.barrier

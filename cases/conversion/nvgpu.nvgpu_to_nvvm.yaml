description: Converts NVGPU ops to NVVM.
respell: true
requires: transform.apply_conversion_patterns.nvgpu.nvgpu_to_nvvm
cases:
  converts-a-group-of-copies-and-its-wait:
    payload: |
      func.func @f() {
        %group = nvgpu.device_async_create_group
        nvgpu.device_async_wait %group {numGroups = 2 : i32}
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.nvgpu.nvgpu_to_nvvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm", "nvvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: nvvm.cp.async.commit.group
      CHECK: nvvm.cp.async.wait.group 2

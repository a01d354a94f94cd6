description: Converts uniform subgroup reductions of integers to NVVM's redux.
respell: true
cases:
  reduces-across-the-warp:
    payload: |
      func.func @f(%x: i32) -> i32 {
        %r = gpu.subgroup_reduce add %x uniform : (i32) -> i32
        return %r : i32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm", "nvvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: %[[R:[a-z0-9_]+]] = nvvm.redux.sync add %arg0
      CHECK: return %[[R]]

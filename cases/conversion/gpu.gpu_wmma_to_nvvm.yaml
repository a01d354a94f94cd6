description: Converts the GPU dialect's matrix ops to NVVM's wmma.
respell: true
cases:
  loads-a-fragment:
    payload: |
      func.func @f(%m: memref<16x16xf16>) -> !gpu.mma_matrix<16x16xf16, "AOp"> {
        %c0 = arith.constant 0 : index
        %a = gpu.subgroup_mma_load_matrix %m[%c0, %c0] {leadDimension = 16 : index}
            : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
        return %a : !gpu.mma_matrix<16x16xf16, "AOp">
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_conversion_patterns to %f {
        transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm
      } with type_converter {
        transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
      } {legal_dialects = ["llvm", "nvvm"], partial_conversion} : !transform.any_op
    check: |
      CHECK: nvvm.wmma.load
      CHECK-NOT: gpu.subgroup_mma_load_matrix

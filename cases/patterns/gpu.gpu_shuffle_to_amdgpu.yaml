description: Replaces GPU shuffles by AMD's own instructions.
respell: true
requires: transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu
cases:
  swizzles-for-a-constant-xor:
    payload: |
      func.func @f(%x: i32) -> i32 {
        %offset = arith.constant 2 : i32
        %width = arith.constant 64 : i32
        %r, %valid = gpu.shuffle xor %x, %offset, %width : i32
        return %r : i32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu
      } : !transform.any_op
    check: |
      CHECK: amdgpu.swizzle_bitmode %arg0
      CHECK-NOT: gpu.shuffle

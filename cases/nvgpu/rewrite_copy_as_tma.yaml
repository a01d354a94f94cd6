description: Rewrites copies into shared memory as loads of the tensor memory accelerator.
respell: true
requires: transform.nvgpu.rewrite_copy_as_tma
cases:
  loads-on-one-thread-and-waits-on-a-barrier:
    payload: |
      memref.global "private" @tile : memref<16x32xf32, #gpu.address_space<workgroup>>
      func.func @f(%global: memref<16x32xf32>) {
        %c1 = arith.constant 1 : index
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                   threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
          %shared = memref.get_global @tile : memref<16x32xf32, #gpu.address_space<workgroup>>
          linalg.copy ins(%global : memref<16x32xf32>) outs(%shared : memref<16x32xf32, #gpu.address_space<workgroup>>)
          gpu.terminator
        }
        return
      }
    transform: |
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.nvgpu.rewrite_copy_as_tma %copy : (!transform.any_op) -> ()
    check: |
      CHECK: %[[DESCRIPTOR:[a-z0-9_]+]] = nvgpu.tma.create.descriptor
      CHECK: gpu.launch
      CHECK: nvgpu.mbarrier.init
      CHECK: scf.if
      CHECK: nvgpu.tma.async.load %[[DESCRIPTOR]]
      CHECK: nvgpu.mbarrier.try_wait.parity
      CHECK-NOT: linalg.copy

  refuses-a-copy-outside-a-launch:
    payload: |
      func.func @f(%global: memref<16x32xf32>, %shared: memref<16x32xf32, #gpu.address_space<workgroup>>) {
        linalg.copy ins(%global : memref<16x32xf32>) outs(%shared : memref<16x32xf32, #gpu.address_space<workgroup>>)
        return
      }
    transform: |
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.nvgpu.rewrite_copy_as_tma %copy : (!transform.any_op) -> ()
    diagnostics:
      - at: transform.nvgpu.rewrite_copy_as_tma
        error: target ops must be linalg::CopyOp nested under a common gpu.LaunchOp

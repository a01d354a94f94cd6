description: Turns vector copies from global to shared memory into asynchronous ones.
respell: true
requires: transform.nvgpu.create_async_groups
cases:
  groups-neighbouring-copies:
    description: Only the copy of 16 bytes can bypass the L1 cache.
    payload: |
      func.func @f(%global: memref<32xf32>, %shared: memref<8xf32, #gpu.address_space<workgroup>>) {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %zero = arith.constant 0.0 : f32
        %wide = vector.transfer_read %global[%c0], %zero {in_bounds = [true]} : memref<32xf32>, vector<4xf32>
        vector.transfer_write %wide, %shared[%c0] {in_bounds = [true]}
            : vector<4xf32>, memref<8xf32, #gpu.address_space<workgroup>>
        %narrow = vector.transfer_read %global[%c4], %zero {in_bounds = [true]} : memref<32xf32>, vector<2xf32>
        vector.transfer_write %narrow, %shared[%c4] {in_bounds = [true]}
            : vector<2xf32>, memref<8xf32, #gpu.address_space<workgroup>>
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.nvgpu.create_async_groups %f {bypass_l1} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[WIDE:[a-z0-9_]+]] = nvgpu.device_async_copy {{.*}}, 4 {bypassL1} :
      CHECK: %[[NARROW:[a-z0-9_]+]] = nvgpu.device_async_copy {{.*}}, 2 :
      CHECK: %[[GROUP:[a-z0-9_]+]] = nvgpu.device_async_create_group %[[WIDE]], %[[NARROW]]
      CHECK: nvgpu.device_async_wait %[[GROUP]]

description: Overlaps a loop's loads for shared memory with its earlier iterations.
respell: true
requires: transform.nvgpu.pipeline_shared_memory_copies
cases:
  loads-two-iterations-ahead:
    payload: &payload |
      func.func @f(%global: memref<32xf32>, %shared: memref<32xf32, #gpu.address_space<workgroup>>) {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c32 = arith.constant 32 : index
        %zero = arith.constant 0.0 : f32
        scf.for %i = %c0 to %c32 step %c4 {
          %v = vector.transfer_read %global[%i], %zero {in_bounds = [true]} : memref<32xf32>, vector<4xf32>
          vector.transfer_write %v, %shared[%i] {in_bounds = [true]}
              : vector<4xf32>, memref<32xf32, #gpu.address_space<workgroup>>
        }
        return
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %loop {depth = 2, peel_epilogue}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-COUNT-2: vector.transfer_read
      CHECK-NOT: vector.transfer_read
      CHECK: scf.for {{.*}} -> (vector<4xf32>, vector<4xf32>)
      CHECK: scf.yield
      CHECK-COUNT-2: vector.transfer_write
      CHECK-NOT: vector.transfer_write

  fails-without-an-epilogue-if-the-body-cannot-be-predicated:
    payload: *payload
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %loop {depth = 2}
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.nvgpu.pipeline_shared_memory_copies
        error: irreversible pipelining failure

  refuses-a-loop-without-such-a-copy:
    payload: |
      func.func @f(%m: memref<32xf32>, %x: f32) {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c32 = arith.constant 32 : index
        scf.for %i = %c0 to %c32 step %c4 {
          memref.store %x, %m[%i] : memref<32xf32>
        }
        return
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %loop {depth = 2, peel_epilogue}
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: scf.for %i
        error: no shared memory copy

description: Rewrites a matmul of a warp's size as one nvgpu.mma.sync.
respell: true
requires: transform.nvgpu.rewrite_matmul_as_mma_sync
cases:
  loads-each-lanes-fragments:
    payload: |
      func.func @f(%a: memref<16x4xf32>, %b: memref<4x8xf32>, %c: memref<16x8xf32>) {
        linalg.matmul ins(%a, %b : memref<16x4xf32>, memref<4x8xf32>) outs(%c : memref<16x8xf32>)
        return
      }
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.nvgpu.rewrite_matmul_as_mma_sync %matmul : (!transform.any_op) -> ()
    check: |
      CHECK: gpu.thread_id x
      CHECK-COUNT-2: memref.load %arg0
      CHECK: memref.load %arg1
      CHECK-COUNT-4: memref.load %arg2
      CHECK: nvgpu.mma.sync({{.*}}) {mmaShape = [16, 8, 4], tf32Enabled}
      CHECK-COUNT-4: memref.store %{{[^ ]+}}, %arg2
      CHECK-NOT: linalg.matmul

  refuses-other-sizes:
    payload: |
      func.func @f(%a: memref<3x4xf32>, %b: memref<4x5xf32>, %c: memref<3x5xf32>) {
        linalg.matmul ins(%a, %b : memref<3x4xf32>, memref<4x5xf32>) outs(%c : memref<3x5xf32>)
        return
      }
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.nvgpu.rewrite_matmul_as_mma_sync %matmul : (!transform.any_op) -> ()
    diagnostics:
      - at: transform.nvgpu.rewrite_matmul_as_mma_sync
        error: unsupported target op

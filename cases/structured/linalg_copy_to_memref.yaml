description: Rewrites a linalg.copy on buffers as a memref.copy.
respell: true
requires: transform.structured.linalg_copy_to_memref
cases:
  copies-between-buffers:
    payload: |
      func.func @copy(%from: memref<3x5xf32>, %to: memref<3x5xf32>) {
        linalg.copy ins(%from : memref<3x5xf32>) outs(%to : memref<3x5xf32>)
        return
      }
    transform: &to-memref |
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      %plain = transform.structured.linalg_copy_to_memref %copy : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: memref.copy %arg0, %arg1
      CHECK-NOT: linalg.copy
    execute: true

  refuses-tensors:
    payload: |
      func.func @copy(%from: tensor<5xf32>, %to: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.copy ins(%from : tensor<5xf32>) outs(%to : tensor<5xf32>) -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *to-memref
    diagnostics:
      - at: transform.structured.linalg_copy_to_memref
        error: cannot transform a linalg.copy on tensors into a memref.copy

  refuses-a-copy-that-casts:
    payload: |
      func.func @copy(%from: memref<5xf32>, %to: memref<5xf64>) {
        linalg.copy ins(%from : memref<5xf32>) outs(%to : memref<5xf64>)
        return
      }
    transform: *to-memref
    diagnostics:
      - at: transform.structured.linalg_copy_to_memref
        error: different source and destination element types

description: Lowering to loops on tensors and on buffers.
respell: true
cases:
  to-loops-on-tensors:
    description: Loops with loads and stores need buffers.
    requires: transform.structured.convert_to_loops
    payload-file: ../payloads/matmul-2x3x2.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - {at: convert_to_loops, error: failed to apply}

  to-loops-runs-once:
    description: The loops replace the op. If it stayed beside them, it would accumulate twice.
    payload: |
      func.func @accumulate(%mat: memref<2x3xf32>, %vec: memref<3xf32>, %out: memref<2xf32>) {
        linalg.matvec ins(%mat, %vec : memref<2x3xf32>, memref<3xf32>) outs(%out : memref<2xf32>)
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-COUNT-2: scf.for
      CHECK-NOT: linalg.matvec
    execute: true

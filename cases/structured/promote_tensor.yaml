description: Gives a tensor an allocation of its own.
respell: true
requires: transform.structured.promote_tensor
cases:
  copies-a-tensor-that-is-read:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %b = transform.get_operand %matmul[1] : (!transform.any_op) -> !transform.any_value
      %promoted = transform.structured.promote_tensor %b : !transform.any_value
    check: |
      CHECK: %[[NEW:.+]] = bufferization.alloc_tensor() : tensor<7x6xf32>
      CHECK: %[[COPY:.+]] = bufferization.materialize_in_destination %arg1 in %[[NEW]]
      CHECK: linalg.matmul ins(%arg0, %[[COPY]] :
    execute: true

  sizes-a-dynamic-allocation-in-a-memory-space:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %a = transform.get_operand %matmul[0] : (!transform.any_op) -> !transform.any_value
      %promoted = transform.structured.promote_tensor to 3 %a : !transform.any_value
    check: |
      CHECK: %[[ROWS:.+]] = tensor.dim %arg0
      CHECK: bufferization.alloc_tensor(%[[ROWS]]) {{.*}}memory_space = 3{{.*}} tensor<?x7xf32>

  does-not-copy-a-tensor-that-is-only-written:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %out = transform.get_operand %generic[2] : (!transform.any_op) -> !transform.any_value
      %promoted = transform.structured.promote_tensor %out : !transform.any_value
    check: |
      CHECK: %[[NEW:.+]] = bufferization.alloc_tensor() : tensor<3x5xf32>
      CHECK-NOT: materialize_in_destination
      CHECK: linalg.generic {{.*}} outs(%[[NEW]] :
    execute: true

  refuses-a-buffer:
    payload-file: ../payloads/matmul-5x7x6-buffers.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %a = transform.get_operand %matmul[0] : (!transform.any_op) -> !transform.any_value
      %promoted = transform.structured.promote_tensor %a : !transform.any_value
    diagnostics:
      - at: transform.structured.promote_tensor
        error: "non-tensor type"

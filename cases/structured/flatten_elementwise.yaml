description: Collapses the loops of an elementwise op into one.
respell: true
requires: transform.structured.flatten_elementwise
cases:
  flattens-tensors-and-restores-the-shape:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: &flatten |
      %op = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %flat = transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-COUNT-3: tensor.collapse_shape {{.*}} into tensor<15xf32>
      CHECK: %[[R:.+]] = linalg.generic {{.*}} iterator_types = ["parallel"]
      CHECK: tensor.expand_shape %[[R]] {{.*}} into tensor<3x5xf32>
    execute: true

  keeps-a-named-op-on-buffers:
    payload: |
      func.func @fill(%value: f32, %out: memref<2x3x5xf32>) {
        linalg.fill ins(%value : f32) outs(%out : memref<2x3x5xf32>)
        return
      }
    transform: *flatten
    check: |
      CHECK: %[[FLAT:.+]] = memref.collapse_shape %arg1 {{.*}} into memref<30xf32>
      CHECK: linalg.fill ins(%arg0 : f32) outs(%[[FLAT]] :
    execute: true

  refuses-a-reduction:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: *flatten
    diagnostics:
      - at: linalg.generic
        error: only elementwise flattening is supported

  refuses-a-transposed-input:
    payload: |
      func.func @transpose(%t: tensor<3x5xf32>, %out: tensor<5x3xf32>) -> tensor<5x3xf32> {
        %r = linalg.transpose ins(%t : tensor<3x5xf32>) outs(%out : tensor<5x3xf32>) permutation = [1, 0]
        return %r : tensor<5x3xf32>
      }
    transform: *flatten
    diagnostics:
      - at: linalg.transpose
        error: attempted to flatten, but failed

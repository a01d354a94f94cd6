description: Rewrites a linalg.generic as the named op that computes the same.
respell: true
cases:
  recognises-a-copy:
    payload: |
      #id = affine_map<(i, j) -> (i, j)>
      func.func @copy(%from: memref<3x5xf32>, %to: memref<3x5xf32>) {
        linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
            ins(%from : memref<3x5xf32>) outs(%to : memref<3x5xf32>) {
        ^bb0(%x: f32, %unused: f32):
          linalg.yield %x : f32
        }
        return
      }
    transform: &specialize |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %named = transform.structured.specialize %generic : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.copy ins(%arg0 : memref<3x5xf32>) outs(%arg1 : memref<3x5xf32>)
      CHECK-NOT: linalg.generic
    execute: true

  recognises-a-subtraction:
    requires: not iree-20240226.813
    payload-file: ../payloads/subtract-3x5.mlir
    transform: *specialize
    check: "CHECK: linalg.sub ins(%arg0, %arg1 :"
    execute: true

  swaps-operands-that-the-body-swaps:
    requires: not iree-20240226.813
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @subtract(%a: tensor<5xf32>, %b: tensor<5xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
            ins(%a, %b : tensor<5xf32>, tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %y: f32, %unused: f32):
          %d = arith.subf %y, %x : f32
          linalg.yield %d : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *specialize
    check: "CHECK: linalg.sub ins(%arg1, %arg0 :"
    execute: true

  undoes-the-generalizing-of-a-matmul:
    requires: not iree-20240226.813
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
      transform.annotate %generic "dropped" : !transform.any_op
      %named = transform.structured.specialize %generic : (!transform.any_op) -> !transform.any_op
      transform.annotate %named "result" : !transform.any_op
    check: "CHECK: linalg.matmul {result} ins(%arg0, %arg1 :"
    execute: true

  refuses-a-body-that-no-named-op-has:
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @cube(%a: tensor<5xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %unused: f32):
          %square = arith.mulf %x, %x : f32
          %cube = arith.mulf %square, %x : f32
          linalg.yield %cube : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *specialize
    diagnostics:
      - at: transform.structured.specialize
        error: failed to apply

description: Makes the copy inside a tensor.insert_slice explicit.
respell: true
cases:
  copies-into-a-slice-of-the-destination:
    payload: |
      func.func @insert(%tile: tensor<2x3xf32>, %t: tensor<5x7xf32>) -> tensor<5x7xf32> {
        %r = tensor.insert_slice %tile into %t[1, 4] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<5x7xf32>
        return %r : tensor<5x7xf32>
      }
    transform: &to-copy |
      %insert = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
      %copy = transform.structured.insert_slice_to_copy %insert : (!transform.any_op) -> !transform.any_op
      transform.annotate %copy "result" : !transform.any_op
    check: |
      CHECK: %[[SLICE:.+]] = tensor.extract_slice %arg1[1, 4] [2, 3] [1, 1]
      CHECK: %[[COPY:.+]] = linalg.copy {result} ins(%arg0 : tensor<2x3xf32>) outs(%[[SLICE]] :
      CHECK: tensor.insert_slice %[[COPY]] into %arg1[1, 4] [2, 3] [1, 1]
    execute: true

  returns-a-copy-that-is-already-there:
    payload: |
      func.func @insert(%tile: tensor<2x3xf32>, %scratch: tensor<2x3xf32>, %t: tensor<5x7xf32>) -> tensor<5x7xf32> {
        %copy = linalg.copy ins(%tile : tensor<2x3xf32>) outs(%scratch : tensor<2x3xf32>) -> tensor<2x3xf32>
        %r = tensor.insert_slice %copy into %t[1, 4] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<5x7xf32>
        return %r : tensor<5x7xf32>
      }
    transform: *to-copy
    check: |
      CHECK: linalg.copy {result} ins(%arg0 : tensor<2x3xf32>) outs(%arg1 :
      CHECK-NOT: linalg.copy

  copies-before-the-terminator-of-a-forall:
    payload: |
      func.func @repeat(%row: tensor<1x5xf32>, %t: tensor<3x5xf32>) -> tensor<3x5xf32> {
        %r = scf.forall (%i) in (3) shared_outs(%out = %t) -> tensor<3x5xf32> {
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %row into %out[%i, 0] [1, 5] [1, 1] : tensor<1x5xf32> into tensor<3x5xf32>
          }
        }
        return %r : tensor<3x5xf32>
      }
    transform: |
      %insert = transform.structured.match ops{["tensor.parallel_insert_slice"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %copy = transform.structured.insert_slice_to_copy %insert : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[COPY:.+]] = linalg.copy ins(%arg0 :
      CHECK: scf.forall.in_parallel
      CHECK: tensor.parallel_insert_slice %[[COPY]]
    execute: true

  refuses-another-op:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %copy = transform.structured.insert_slice_to_copy %pad : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.insert_slice_to_copy
        error: only InsertSliceOp and ParallelInsertSliceOp ops are supported

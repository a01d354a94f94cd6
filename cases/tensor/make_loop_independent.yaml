description: Replaces sizes that depend on enclosing loops by their upper bounds, and slices the result.
respell: true
cases:
  bounds-an-empty-tensor:
    payload: &payload |
      func.func @f(%t: tensor<7xf32>) -> tensor<7xf32> {
        %c1 = arith.constant 1 : index
        %c7 = arith.constant 7 : index
        %one = arith.constant 1.0 : f32
        %r = scf.for %i = %c1 to %c7 step %c1 iter_args(%acc = %t) -> tensor<7xf32> {
          %empty = tensor.empty(%i) : tensor<?xf32>
          %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
          %next = tensor.insert_slice %ones into %acc[0] [%i] [1] : tensor<?xf32> into tensor<7xf32>
          scf.yield %next : tensor<7xf32>
        }
        return %r : tensor<7xf32>
      }
    transform: |
      %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
      %slice = transform.tensor.make_loop_independent %empty {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        empty = structured.MatchOp.match_op_names(root, ["tensor.empty"])
        tensor.MakeLoopIndependentOp(empty, 1)
    check: |
      CHECK: scf.for %[[I:[a-z0-9_]+]] =
      CHECK: %[[EMPTY:[a-z0-9_]+]] = tensor.empty() : tensor<6xf32>
      CHECK: tensor.extract_slice %[[EMPTY]][0] [%[[I]]] [1]
    execute: true

  refuses-more-loops-than-there-are:
    payload: *payload
    transform: |
      %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
      %slice = transform.tensor.make_loop_independent %empty {num_loops = 2} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.tensor.make_loop_independent
        error: could not find 1-th enclosing loop

  refuses-other-ops:
    payload: *payload
    transform: |
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %slice = transform.tensor.make_loop_independent %fill {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.tensor.make_loop_independent
        error: unsupported target op

  bounds-a-pad:
    payload: |
      func.func @f(%t: tensor<?xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %c5 = arith.constant 5 : index
        %zero = arith.constant 0.0 : f32
        %r = scf.for %i = %c0 to %c5 step %c1 iter_args(%acc = %d) -> tensor<8xf32> {
          %padded = tensor.pad %t low[0] high[%i] {
          ^bb0(%j: index):
            tensor.yield %zero : f32
          } : tensor<?xf32> to tensor<?xf32>
          %size = arith.addi %i, %c3 : index
          %next = tensor.insert_slice %padded into %acc[0] [%size] [1] : tensor<?xf32> into tensor<8xf32>
          scf.yield %next : tensor<8xf32>
        }
        return %r : tensor<8xf32>
      }
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %slice = transform.tensor.make_loop_independent %pad {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[PAD:[a-z0-9_]+]] = tensor.pad %arg0 low[0] high[4]
      CHECK: tensor.extract_slice %[[PAD]][0]
    execute: {shapes: [[3], null]}

  bounds-the-pad-of-a-static-tensor:
    payload: |
      func.func @f(%t: tensor<3xf32>, %d: tensor<8xf32>) -> tensor<8xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %c5 = arith.constant 5 : index
        %zero = arith.constant 0.0 : f32
        %r = scf.for %i = %c0 to %c5 step %c1 iter_args(%acc = %d) -> tensor<8xf32> {
          %padded = tensor.pad %t low[0] high[%i] {
          ^bb0(%j: index):
            tensor.yield %zero : f32
          } : tensor<3xf32> to tensor<?xf32>
          %size = arith.addi %i, %c3 : index
          %next = tensor.insert_slice %padded into %acc[0] [%size] [1] : tensor<?xf32> into tensor<8xf32>
          scf.yield %next : tensor<8xf32>
        }
        return %r : tensor<8xf32>
      }
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %slice = transform.tensor.make_loop_independent %pad {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: tensor.pad %arg0 low[0] high[4]
      CHECK: tensor.extract_slice
    execute: true

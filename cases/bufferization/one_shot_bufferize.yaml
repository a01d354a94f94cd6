description: Replaces tensors by buffers, in place where the analysis allows it.
respell: true
cases:
  keeps-the-signature-by-default:
    payload: &payload |
      func.func @f(%t: tensor<3x5xf32>, %x: f32) -> tensor<3x5xf32> {
        %r = linalg.fill ins(%x : f32) outs(%t : tensor<3x5xf32>) -> tensor<3x5xf32>
        return %r : tensor<3x5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f : (!transform.any_op) -> !transform.any_op
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        f = structured.MatchOp.match_op_names(root, ["func.func"])
        bufferization.OneShotBufferizeOp(f)
    check: |
      CHECK: func.func @f(%arg0: tensor<3x5xf32>, %arg1: f32) -> tensor<3x5xf32>
      CHECK: %[[BUFFER:[a-z0-9_]+]] = memref.alloc()
      CHECK: linalg.fill ins(%arg1 : f32) outs(%[[BUFFER]] : memref<3x5xf32>)
      CHECK: %[[RESULT:[a-z0-9_]+]] = bufferization.to_tensor %[[BUFFER]]
      CHECK: return %[[RESULT]]
    execute: true

  refuses-a-target-that-is-no-function-or-module:
    payload: *payload
    transform: |
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %fill : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.bufferization.one_shot_bufferize
        error: expected module or function target

  refuses-function-boundaries-on-a-function:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f {bufferize_function_boundaries = true}
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.bufferization.one_shot_bufferize
        error: expected module target

  refuses-an-unknown-copy-op:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f {memcpy_op = "vector.copy"} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.bufferization.one_shot_bufferize
        error: unsupported memcpy op

  refuses-to-print-conflicts-outside-the-analysis:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f {print_conflicts = true} : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.bufferization.one_shot_bufferize
        error: "'print_conflicts' requires 'test_analysis_only'"

  bufferizes-signatures-with-dynamic-layouts:
    payload: &payload-2 |
      module @kernels {
        func.func @f(%t: tensor<3x5xf32>, %x: f32) -> tensor<3x5xf32> {
          %r = linalg.fill ins(%x : f32) outs(%t : tensor<3x5xf32>) -> tensor<3x5xf32>
          return %r : tensor<3x5xf32>
        }
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %module = transform.get_parent_op %f : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %module {bufferize_function_boundaries = true}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: func.func @f(%arg0: memref<3x5xf32, strided<[?, ?], offset: ?>>,
      CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%arg0 :

  bufferizes-signatures-with-identity-layouts:
    payload: *payload-2
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %module = transform.get_parent_op %f : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %module {bufferize_function_boundaries = true}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: func.func @f(%arg0: memref<3x5xf32>,
      CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<3x5xf32>)

  copies-a-tensor-that-is-read-later:
    payload: &payload-3 |
      func.func @f(%x: f32, %y: f32) -> (tensor<3xf32>, tensor<3xf32>) {
        %c1 = arith.constant 1 : index
        %empty = bufferization.alloc_tensor() : tensor<3xf32>
        %old = linalg.fill ins(%x : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
        %new = tensor.insert %y into %old[%c1] : tensor<3xf32>
        return %old, %new : tensor<3xf32>, tensor<3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f {memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.fill ins(%arg0 : f32) outs(%[[OLD:[a-z0-9_]+]] :
      CHECK: %[[NEW:[a-z0-9_]+]] = memref.alloc()
      CHECK: linalg.copy ins(%[[OLD]] : memref<3xf32>) outs(%[[NEW]] :
      CHECK: memref.store %arg1, %[[NEW]]
    execute: true

  only-annotates-in-analysis-mode:
    payload: *payload-3
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f {test_analysis_only = true} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.fill {__inplace_operands_attr__ = ["none", "true"]}
      CHECK: tensor.insert {{.*}} {__inplace_operands_attr__ = ["none", "false", "none"]}

  refuses-a-loop-that-yields-a-new-buffer:
    payload: &payload-4 |
      func.func @f(%t: tensor<3xf32>, %x: f32) -> tensor<3xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c4 = arith.constant 4 : index
        %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %t) -> tensor<3xf32> {
          %empty = bufferization.alloc_tensor() : tensor<3xf32>
          %next = linalg.fill ins(%x : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
          scf.yield %next : tensor<3xf32>
        }
        return %r : tensor<3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: scf.yield
        error: "Yield operand #0 is not equivalent to the corresponding iter bbArg"
      - at: transform.bufferization.one_shot_bufferize
        error: bufferization failed

  lets-a-loop-yield-a-new-buffer-on-request:
    payload: *payload-4
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.bufferization.one_shot_bufferize %f {allow_return_allocs_from_loops = true}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for {{.*}} -> (memref<3xf32
      CHECK: memref.alloc()
      CHECK: scf.yield %{{[^ ]+}} : memref<3xf32
    execute:
      ">=20": true
      else: false  # the result passes through a to_tensor that MLIR 19 cannot bufferize again

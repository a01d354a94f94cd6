description: loop.hoist_loop_invariant_subsets makes a loop carry only the slice that it updates.
respell: true
cases:
  carries-the-slice:
    payload: &fixed-slice |
      func.func @double(%data: tensor<10xf32>) -> tensor<10xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %data) -> tensor<10xf32> {
          %part = tensor.extract_slice %all[2] [4] [1] : tensor<10xf32> to tensor<4xf32>
          %twice = arith.addf %part, %part : tensor<4xf32>
          %next = tensor.insert_slice %twice into %all[2] [4] [1] : tensor<4xf32> into tensor<10xf32>
          scf.yield %next : tensor<10xf32>
        }
        return %r : tensor<10xf32>
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.hoist_loop_invariant_subsets %loop : !transform.any_op
    check: |
      CHECK: %[[SLICE:.+]] = tensor.extract_slice %arg0[2] [4] [1]
      CHECK-NEXT: scf.for {{.*}} = %[[SLICE]])
      CHECK-NOT: _slice %
      CHECK: scf.yield
      CHECK: tensor.insert_slice {{.*}}[2] [4] [1]
    execute: true

  leaves-a-slice-that-moves:
    payload: |
      func.func @double(%data: tensor<10xf32>) -> tensor<10xf32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %data) -> tensor<10xf32> {
          %part = tensor.extract_slice %all[%i] [4] [1] : tensor<10xf32> to tensor<4xf32>
          %twice = arith.addf %part, %part : tensor<4xf32>
          %next = tensor.insert_slice %twice into %all[%i] [4] [1] : tensor<4xf32> into tensor<10xf32>
          scf.yield %next : tensor<10xf32>
        }
        return %r : tensor<10xf32>
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.hoist_loop_invariant_subsets %loop : !transform.any_op
    unchanged: true

  refuses-what-is-no-loop:
    payload: *fixed-slice
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.hoist_loop_invariant_subsets %func : !transform.any_op
    diagnostics:
      - at: transform.loop.hoist_loop_invariant_subsets
        error: transform applied to the wrong op kind

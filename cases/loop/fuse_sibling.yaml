description: loop.fuse_sibling merges two independent loops with the same range.
respell: true
cases:
  puts-the-target-first:
    payload: &siblings |
      func.func @folds(%in: memref<6xf32>, %start: f32) -> (f32, f32, f32) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c4 = arith.constant 4 : index
        %c6 = arith.constant 6 : index
        %sum = scf.for %i = %c0 to %c6 step %c1 iter_args(%so_far = %start) -> f32 {
          %x = memref.load %in[%i] : memref<6xf32>
          %next = arith.addf %so_far, %x : f32
          scf.yield %next : f32
        } {sum}
        %product = scf.for %i = %c0 to %c6 step %c1 iter_args(%so_far = %start) -> f32 {
          %x = memref.load %in[%i] : memref<6xf32>
          %next = arith.mulf %so_far, %x : f32
          scf.yield %next : f32
        } {product}
        %rest = scf.for %i = %c0 to %c4 step %c1 iter_args(%so_far = %start) -> f32 {
          %x = memref.load %in[%i] : memref<6xf32>
          %next = arith.subf %so_far, %x : f32
          scf.yield %next : f32
        } {short}
        return %sum, %product, %rest : f32, f32, f32
      }
    transform: |
      %sum = transform.structured.match ops{["scf.for"]} attributes {sum} in %root
          : (!transform.any_op) -> !transform.any_op
      %product = transform.structured.match ops{["scf.for"]} attributes {product} in %root
          : (!transform.any_op) -> !transform.any_op
      %fused = transform.loop.fuse_sibling %sum into %product
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
      transform.annotate %fused "fused" : !transform.any_op
    diagnostics:
      not loop-fuse-sibling-takes-for: [{at: "%sum = scf.for", error: operations cannot be fused}]
      else: []
    check: |
      CHECK: %[[BOTH:.+]]:2 = scf.for
      CHECK-NOT: scf.for
      CHECK: %[[SUM:.+]] = arith.addf
      CHECK-NOT: scf.for
      CHECK: %[[PRODUCT:.+]] = arith.mulf
      CHECK-NEXT: scf.yield %[[SUM]], %[[PRODUCT]]
      CHECK-NEXT: } {fused}
      CHECK: return %[[BOTH]]#0, %[[BOTH]]#1
    execute: true

  fuses-forall-loops:
    payload: |
      func.func @copies(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
        %empty = tensor.empty() : tensor<4xf32>
        %first = scf.forall (%i) in (4) shared_outs(%out = %empty) -> tensor<4xf32> {
          %x = tensor.extract_slice %a[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %x into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
          }
        }
        %second = scf.forall (%i) in (4) shared_outs(%out = %empty) -> tensor<4xf32> {
          %x = tensor.extract_slice %b[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %x into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
          }
        }
        return %first, %second : tensor<4xf32>, tensor<4xf32>
      }
    transform: |
      %loops = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      %first, %second = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused = transform.loop.fuse_sibling %first into %second
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[BOTH:.+]]:2 = scf.forall ({{.*}}) in (4)
      CHECK: scf.forall.in_parallel
      CHECK-NEXT: tensor.parallel_insert_slice
      CHECK-NEXT: tensor.parallel_insert_slice
      CHECK: return %[[BOTH]]#0, %[[BOTH]]#1
    execute: true

  refuses-different-ranges:
    payload: *siblings
    transform: |
      %product = transform.structured.match ops{["scf.for"]} attributes {product} in %root
          : (!transform.any_op) -> !transform.any_op
      %short = transform.structured.match ops{["scf.for"]} attributes {short} in %root
          : (!transform.any_op) -> !transform.any_op
      %fused = transform.loop.fuse_sibling %product into %short
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
    diagnostics:
      - at: "%product = scf.for"
        error: operations cannot be fused

  refuses-a-loop-that-uses-the-other:
    payload-file: ../payloads/loop-chained.mlir
    transform: |
      %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %first, %second = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused = transform.loop.fuse_sibling %first into %second
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
    diagnostics:
      - at: "%first = scf.for"
        error: user of results of target should be properly dominated by source

  refuses-loops-in-different-blocks:
    payload-file: ../payloads/loop-imperfect-nest.mlir
    transform: |
      %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %inner, %outer = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused = transform.loop.fuse_sibling %inner into %outer
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
    diagnostics:
      - at: scf.for %i
        error: target and source are not in the same block

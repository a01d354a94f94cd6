description: Moves a tensor.pad out of enclosing loops, packing the padded tiles into one tensor.
respell: true
cases:
  leaves-a-loop-that-it-does-not-depend-on:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
      transform.annotate %hoisted "hoisted" : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} -> (tensor<6x8xf32>)
      CHECK: tensor.pad
      CHECK: {hoisted}
      CHECK: scf.for {{.*}} -> (tensor<6x8xf32>)
      CHECK-NOT: tensor.pad
      CHECK: linalg.matmul
    execute: true

  packs-the-tiles-of-a-loop-that-it-depends-on:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 2 loops : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[PACKED:.+]] = scf.for {{.*}} -> (tensor<{{.}}x2x9xf32>)
      CHECK: tensor.pad
      CHECK: scf.for
      CHECK: scf.for
      CHECK-NOT: tensor.pad
      CHECK: %[[TILE:.+]] = tensor.extract_slice %[[PACKED]][%{{.+}}, 0, 0] [1, 2, 9]
      CHECK: linalg.matmul ins(%[[TILE]],
    execute: true

  stores-the-tiles-transposed:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 2 loops, transpose by [1, 0]
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[PACKED:.+]] = scf.for {{.*}} -> (tensor<{{.}}x9x2xf32>)
      CHECK: tensor.pad
      CHECK: tensor.extract_slice %[[PACKED]][%{{.+}}, 0, 0] [1, 9, 2]
      CHECK: ins(%{{.+}} : tensor<9x2xf32>) outs(%{{.+}} : tensor<2x9xf32>)
      CHECK: linalg.matmul
    execute: true

  refuses-a-pad-outside-any-loop:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.hoist_pad
        error: failed to apply

  refuses-a-transpose-that-is-no-permutation:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %hoisted = transform.structured.hoist_pad %root by 1 loops, transpose by [1, 1]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.hoist_pad
        error: expects transpose to be a permutation, found 1, 1

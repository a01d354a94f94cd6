description: Builds the loops that pack a pad's tiles, and leaves the pad where it is.
respell: true
cases:
  builds-the-nest-above-the-loop:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.structured.hoist_pad.build_packing_loop_nest %pad above %outer
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
      transform.annotate %nest "packing" : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} -> (tensor<{{.}}x2x9xf32>)
      CHECK: tensor.pad
      CHECK: } {packing}
      CHECK: scf.for {{.*}} -> (tensor<6x8xf32>)
      CHECK: %[[PAD:.+]] = tensor.pad
      CHECK: linalg.matmul ins(%[[PAD]],
    execute: true

  transposes-the-packed-tiles:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.structured.hoist_pad.build_packing_loop_nest %pad above %outer, transpose by [1, 0]
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for {{.*}} -> (tensor<{{.}}x9x2xf32>)
      CHECK: ins(%{{.+}} : tensor<2x9xf32>) outs(%{{.+}} : tensor<9x2xf32>)
    execute: true

  refuses-several-loops:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.structured.hoist_pad.build_packing_loop_nest %pad above %loops
          : (!transform.any_op, !transform.any_op) -> !transform.any_op
    diagnostics:
      - at: build_packing_loop_nest
        error: requires exactly one target and one loop handle (got 1 and 2)

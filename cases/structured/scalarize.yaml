description: Tiles the dynamic dimensions of a Linalg op by one.
respell: true
cases:
  loops-over-the-dynamic-dimension:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: &scalarize |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile = transform.structured.scalarize %matmul : (!transform.any_op) -> !transform.any_op
      transform.annotate %tile "tile" : !transform.any_op
    python: |
      tile = structured.ScalarizeOp(structured.MatchOp.match_op_names(root, ["linalg.matmul"]))
      transform.AnnotateOp(tile, "tile")
    check: |
      CHECK: scf.for {{.*}} step %c1
      CHECK-NOT: scf.for
      CHECK: linalg.matmul {tile} ins({{.*}} : tensor<1x7xf32>, tensor<7x6xf32>) {{.*}} -> tensor<1x6xf32>
    execute: true

  loops-over-the-size-of-a-partial-tile:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %partial, %loop = transform.structured.tile_using_for %matmul tile_sizes [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %tile = transform.structured.scalarize %partial : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for {{.*}} step %c4
      CHECK: scf.for {{.*}} step %c1
      CHECK: linalg.matmul ins({{.*}} : tensor<5x7xf32>, tensor<7x1xf32>) {{.*}} -> tensor<5x1xf32>
    execute: true

  makes-no-loop-for-a-static-op:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: *scalarize
    check: |
      CHECK-NOT: scf.for
      CHECK: linalg.matmul {tile} {{.*}} -> tensor<5x6xf32>
    execute: true

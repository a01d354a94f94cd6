description: tile_using_for puts a smaller copy of an op into one scf.for for each size that is not zero.
respell: true
cases:
  tiles-every-dimension:
    payload-file: &matmul ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    python: |
      op = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
      structured.TileUsingForOp(op.result, sizes=[2, 4, 3])
    check: |
      CHECK: scf.for %[[I:[a-z0-9]+]] = {{.*}} to %c8{{.*}} step %c2
      CHECK: scf.for %[[J:[a-z0-9]+]] = {{.*}} to %c12{{.*}} step %c4
      CHECK: scf.for %[[K:[a-z0-9]+]] = {{.*}} to %c6{{.*}} step %c3
      CHECK: tensor.extract_slice %arg0[%[[I]], %[[K]]] [2, 3] [1, 1]
      CHECK: tensor.extract_slice %arg1[%[[K]], %[[J]]] [3, 4] [1, 1]
      CHECK: %[[TILE:.+]] = linalg.matmul
      CHECK: tensor.insert_slice %[[TILE]] into %{{.+}}[%[[I]], %[[J]]] [2, 4] [1, 1]
    execute: true

  returns-the-loops-outermost-first:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %rows, %columns = transform.structured.tile_using_for %op tile_sizes [2, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %tiled "tiled" : !transform.any_op
      transform.annotate %rows "rows" : !transform.any_op
      transform.annotate %columns "columns" : !transform.any_op
    check: |
      CHECK: linalg.matmul {{.*}}tiled{{.*}} ins({{.*}} : tensor<2x6xf32>, tensor<6x4xf32>)
      CHECK: } {columns}
      CHECK: } {rows}

  zero-size-makes-no-loop:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 4, 0]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for %[[J:[a-z0-9]+]] = {{.*}} to %c12{{.*}} step %c4
      CHECK-NOT: scf.for
      CHECK: tensor.extract_slice %arg1[0, %[[J]]] [6, 4] [1, 1]
      CHECK: linalg.matmul {{.*}} -> tensor<8x4xf32>
    execute: true

  all-zero-sizes-keep-the-op-whole:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled = transform.structured.tile_using_for %op tile_sizes [0, 0, 0] : (!transform.any_op) -> !transform.any_op
      transform.annotate %tiled "tiled" : !transform.any_op
    check: |
      CHECK-NOT: scf.for
      CHECK: linalg.matmul {{.*}}tiled{{.*}} -> tensor<8x12xf32>
    execute: true

  missing-sizes-count-as-zero:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} to %c8{{.*}} step %c2
      CHECK-NOT: scf.for
      CHECK: linalg.matmul ins({{.*}} : tensor<2x6xf32>, tensor<6x12xf32>)
    execute: true

  refuses-surplus-sizes:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:4 = transform.structured.tile_using_for %op tile_sizes [2, 4, 3, 5]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_for, error: "too many tiles provided, expected at most 3 found 4"}

  interchange-orders-the-loops:
    description: Loop n of the nest runs over dimension interchange[n].
    params:
      order: [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
      bounds: permute([8, 12, 6], order)
      steps: permute([2, 4, 3], order)
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 3] interchange = [${order}]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} to %c${bounds[0]}{{.*}} step %c${steps[0]}
      CHECK: scf.for {{.*}} to %c${bounds[1]}{{.*}} step %c${steps[1]}
      CHECK: scf.for {{.*}} to %c${bounds[2]}{{.*}} step %c${steps[2]}
      CHECK: linalg.matmul ins({{.*}} : tensor<2x3xf32>, tensor<3x4xf32>)
    execute: true

  interchange-skips-untiled-dimensions:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 3] interchange = [2, 1, 0]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    python: |
      op = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
      structured.TileUsingForOp(op.result, sizes=[2, 0, 3], interchange=[2, 1, 0])
    check: |
      CHECK: scf.for {{.*}} to %c6{{.*}} step %c3
      CHECK: scf.for {{.*}} to %c8{{.*}} step %c2
      CHECK-NOT: scf.for
      CHECK: linalg.matmul ins({{.*}} : tensor<2x3xf32>, tensor<3x12xf32>)
    execute: true

  short-interchange-keeps-the-other-loops-inside:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 3] interchange = [1, 0]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} to %c12{{.*}} step %c4
      CHECK: scf.for {{.*}} to %c8{{.*}} step %c2
      CHECK: scf.for {{.*}} to %c6{{.*}} step %c3
    execute: true

  refuses-an-interchange-that-is-no-permutation:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 4] interchange = [1, 1]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_for, error: "found duplicate interchange value: 1"}

  offsets-linalg-index:
    description: Inside a tile linalg.index restarts at zero, so the tile's offset is added to it.
    payload-file: &stamp ../payloads/position-stamp-5x7.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for %[[I:[a-z0-9]+]] = {{.*}} step %c2
      CHECK: scf.for %[[J:[a-z0-9]+]] = {{.*}} step %c3
      CHECK: linalg.index 0
      CHECK-NEXT: affine.apply {{.*}}%[[I]]
      CHECK: linalg.index 1
      CHECK-NEXT: affine.apply {{.*}}%[[J]]
    execute: true

  leaves-the-index-of-an-untiled-dimension:
    payload-file: *stamp
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for %[[J:[a-z0-9]+]] = {{.*}} step %c3
      CHECK: linalg.generic {{.*}} : tensor<5x?xi32>)
      CHECK: linalg.index 1
      CHECK-NEXT: affine.apply {{.*}}%[[J]]
    execute: true

  clamps-the-last-tile:
    description: A size that does not divide the extent makes that dimension of the tile dynamic, and only that one.
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 5]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for %[[I:[a-z0-9]+]] = {{.*}} step %c4
      CHECK: scf.for %[[J:[a-z0-9]+]] = {{.*}} step %c5
      CHECK: %[[WIDTH:.+]] = affine.min #{{.+}}(%[[J]])
      CHECK: %[[TILE:.+]] = linalg.matmul {{.*}} -> tensor<4x?xf32>
      CHECK: tensor.insert_slice %[[TILE]] into %{{.+}}[%[[I]], %[[J]]] [4, %
    execute: true

  size-one-needs-no-clamp:
    payload-file: *stamp
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [1, 1]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for
      CHECK-NOT: affine.min
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<1x1xi32>)
    execute: true

  size-above-the-extent-makes-one-trip:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [20]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} to %c8{{.*}} step %c20
      CHECK: linalg.matmul
    execute: true

  reads-dynamic-bounds-from-the-operands:
    payload-file: ../payloads/row-sums-dynamic.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: tensor.dim %arg0, %c0
      CHECK: tensor.dim %arg0, %c1
      CHECK: scf.for {{.*}} to %dim{{.*}} step %c2
      CHECK: scf.for {{.*}} to %dim{{.*}} step %c3
      CHECK: affine.min
      CHECK: linalg.generic
    execute: true

  takes-a-size-from-a-param:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.param.constant 4 : i64 -> !transform.param<i64>
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, %size]
          : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} step %c2
      CHECK: scf.for {{.*}} step %c4
      CHECK: linalg.matmul {{.*}} -> tensor<2x4xf32>
    execute: true

  takes-a-size-from-the-payload:
    payload: &computed-size |
      func.func @product(%a: tensor<8x6xf32>, %x: tensor<6xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
        %one = arith.constant 1 : index
        %two = arith.constant 2 : index
        %size = arith.addi %one, %two : index
        %r = linalg.matvec ins(%a, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [%size]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[SIZE:.+]] = arith.addi
      CHECK: scf.for {{.*}} step %[[SIZE]]
      CHECK: linalg.matvec {{.*}} -> tensor<?xf32>
    execute: true

  refuses-more-size-ops-than-targets:
    payload: *computed-size
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [%sizes]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_for, error: expected as many dynamic size-producing operations (2) as target ops (1)}

  refuses-a-size-that-is-no-index:
    payload: |
      func.func @splat(%x: f32, %size: i32, %out: tensor<8xf32>) -> tensor<8xf32> {
        %twice = arith.addi %size, %size : i32
        %r = linalg.fill ins(%x : f32) outs(%out : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [%size]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_for, error: expected sizes to be produced by ops with a single index-type result}

  scalable-size-is-a-multiple-of-vscale:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, [4]]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[VSCALE:.+]] = vector.vscale
      CHECK: %[[STEP:.+]] = arith.muli %c4{{[_0-9]*}}, %[[VSCALE]]
      CHECK: scf.for {{.*}} to %c12{{.*}} step %[[STEP]]
      CHECK: linalg.matmul {{.*}} -> tensor<8x?xf32>

  takes-subviews-of-buffers:
    payload-file: ../payloads/matvec-8x6-buffers.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for %[[I:[a-z0-9]+]] = {{.*}} step %c4{{[_0-9]*}} {
      CHECK: scf.for %[[K:[a-z0-9]+]] = {{.*}} step %c3{{[_0-9]*}} {
      CHECK: memref.subview %arg0[%[[I]], %[[K]]] [4, 3] [1, 1]
      CHECK: memref.subview %arg2[%[[I]]] [4] [1]
      CHECK: linalg.matvec
    execute: true

  convolution-tiles-overlap:
    description: Four outputs of a window of three need six inputs.
    payload: |
      func.func @filter(%in: tensor<10xf32>, %taps: tensor<3xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
        %r = linalg.conv_1d ins(%in, %taps : tensor<10xf32>, tensor<3xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for %[[I:[a-z0-9]+]] = {{.*}} step %c4
      CHECK: tensor.extract_slice %arg0[%[[I]]] [6] [1]
      CHECK: linalg.conv_1d {{.*}} -> tensor<4xf32>
    execute: true

  carries-every-result:
    payload-file: ../payloads/row-sums-and-maxima-5x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[LOOP:.+]]:2 = scf.for {{.*}} step %c4{{.*}} iter_args(%{{.+}} = %arg1, %{{.+}} = %arg2)
      CHECK: linalg.generic {{.*}} ins(%{{.+}} : tensor<5x4xf32>)
      CHECK: return %[[LOOP]]#0, %[[LOOP]]#1
    execute: true

  tiles-a-tile-again:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %block, %outer = transform.structured.tile_using_for %op tile_sizes [0, 6]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %tiled, %inner = transform.structured.tile_using_for %block tile_sizes [0, 2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} to %c12{{.*}} step %c6
      CHECK: scf.for {{.*}} to %c6{{.*}} step %c2
      CHECK: linalg.matmul {{.*}} -> tensor<8x2xf32>
    execute: true

  refuses-a-wrong-number-of-loop-results:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: tile_using_for
        error:
          tile-using-for-sizes-keyword: expected number of loops to tile (1) to match number of `loops` results (2)
          else: expected 2 result type(s)

  refuses-an-op-without-tiling-interface:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_for, error: only ops implementing TilingInterface are supported}

  takes-all-sizes-from-one-param:
    description: With packed sizes, one handle holds all the loops.
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %rows = transform.param.constant 2 : i64 -> !transform.param<i64>
      %columns = transform.param.constant 4 : i64 -> !transform.param<i64>
      %sizes = transform.merge_handles %rows, %columns : !transform.param<i64>
      %tiled, %loops = transform.structured.tile_using_for %op tile_sizes *(%sizes)
          : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      transform.annotate %loops "made" : !transform.any_op
    diagnostics:
      not tile-using-for-packed-sizes:
        - {at: tile_using_for, error: "expected '[' in dynamic index list"}
        - {at: tile_using_for, error: expected SSA value or integer}
      else: []
    check: |
      CHECK: linalg.matmul {{.*}} -> tensor<2x4xf32>
      CHECK-COUNT-2: } {made}
    execute: true

description: tile_using_forall spreads an op over one scf.forall, by tile sizes or by numbers of threads.
respell: true
cases:
  sizes-give-the-number-of-threads:
    payload-file: &matmul ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes [2, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %tiled "tiled" : !transform.any_op
      transform.annotate %forall "loop" : !transform.any_op
    check: |
      CHECK: scf.forall ({{.*}}) in (4, 3) shared_outs(%[[OUT:.+]] = %arg2)
      CHECK: %[[TILE:.+]] = linalg.matmul {{.*}}tiled{{.*}} -> tensor<2x4xf32>
      CHECK: tensor.parallel_insert_slice %[[TILE]] into %[[OUT]][{{.*}}] [2, 4] [1, 1]
      CHECK: } {loop}
    execute: true

  threads-give-the-tile-sizes:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    python: |
      op = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
      structured.TileUsingForallOp(op, num_threads=[2, 4])
    check: |
      CHECK: scf.forall ({{.*}}) in (2, 4)
      CHECK-NOT: affine.min
      CHECK: linalg.matmul {{.*}} -> tensor<4x3xf32>
    execute: true

  threads-follow-the-formula:
    description: >-
      A thread takes ceil(rows / threads) rows. That is clamped if the threads do not divide the rows,
      and kept from going negative if the last thread starts at or beyond the end. MLIR 19 guards every clamped size so.
    params:
      rows: [6, 9, 10]
      threads: [3, 4, 6]
      size: ceildiv(rows, threads)
      even: rows % threads == 0
      idle: size * (threads - 1) >= rows
    payload: &rows |
      func.func @product(%a: tensor<${rows}x5xf32>, %x: tensor<5xf32>, %y: tensor<${rows}xf32>) -> tensor<${rows}xf32> {
        %r = linalg.matvec ins(%a, %x : tensor<${rows}x5xf32>, tensor<5xf32>) outs(%y : tensor<${rows}xf32>) -> tensor<${rows}xf32>
        return %r : tensor<${rows}xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [${threads}]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check:
      ">=20": |
        ${'COM' if size == 1 else 'CHECK'}: affine_map<(d0) -> (d0 * ${size})>
        CHECK: scf.forall (%{{.+}}) in (${threads})
        ${'CHECK-NOT' if even else 'CHECK'}: affine.min
        ${'CHECK' if idle else 'CHECK-NOT'}: affine.max
        CHECK: linalg.matvec {{.*}} -> tensor<${size if even else '?'}xf32>
      else: |
        ${'COM' if size == 1 else 'CHECK'}: affine_map<(d0) -> (d0 * ${size})>
        CHECK: scf.forall (%{{.+}}) in (${threads})
        ${'CHECK-NOT' if even else 'CHECK'}: affine.min
        ${'CHECK-NOT' if even else 'CHECK'}: affine.max
        CHECK: linalg.matvec {{.*}} -> tensor<${size if even else '?'}xf32>
    execute: true

  sizes-follow-the-formula:
    description: There are ceil(rows / size) threads. None of them is idle, so no size can go negative.
    params:
      rows: [9, 10]
      size: [3, 4, 5]
      even: rows % size == 0
    payload: *rows
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes [${size}]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: affine_map<(d0) -> (d0 * ${size})>
      CHECK: scf.forall (%{{.+}}) in (${ceildiv(rows, size)})
      ${'CHECK-NOT' if even else 'CHECK'}: affine.min
      CHECK-NOT: affine.max
      CHECK: linalg.matvec {{.*}} -> tensor<${size if even else '?'}xf32>
    execute: true

  surplus-threads-get-empty-tiles:
    description: Nine threads share five rows.
    payload-file: &stamp ../payloads/position-stamp-5x7.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [9]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{.+}}) in (9)
      CHECK: affine.min
      CHECK: affine.max
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<?x7xi32>)
    execute: true

  zero-size-leaves-a-dimension-whole:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{[a-z0-9]+}}) in (3)
      CHECK: linalg.matmul {{.*}} -> tensor<8x4xf32>
    execute: true

  zero-threads-leave-a-dimension-whole:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{[a-z0-9]+}}) in (4)
      CHECK: linalg.matmul {{.*}} -> tensor<8x3xf32>
    execute: true

  offsets-linalg-index:
    payload-file: *stamp
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes [2, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK-DAG: affine_map<(d0) -> (d0 * 2)>
      CHECK-DAG: affine_map<(d0) -> (d0 * 3)>
      CHECK: scf.forall ({{.*}}) in (3, 3)
      CHECK: linalg.index 0
      CHECK-NEXT: affine.apply
      CHECK: linalg.index 1
      CHECK-NEXT: affine.apply
    execute: true

  dynamic-extent-keeps-the-bounds-check:
    description: With a fixed number of threads, some may be idle at run time.
    payload-file: &dynamic ../payloads/accumulate-dynamic.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: s0 ceildiv 4
      CHECK: scf.forall (%{{.+}}) in (4)
      CHECK: affine.min
      CHECK: affine.max
      CHECK: linalg.generic
    execute: true

  dynamic-extent-gives-a-dynamic-number-of-threads:
    payload-file: *dynamic
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes [4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: #[[CEIL:.+]] = affine_map<()[s0] -> (s0 ceildiv 4)>
      CHECK: %[[THREADS:.+]] = affine.apply #[[CEIL]]()[%dim
      CHECK: scf.forall (%{{.+}}) in (%[[THREADS]])
      CHECK: affine.min
      CHECK-NOT: affine.max
      CHECK: linalg.generic
    execute: true

  attaches-the-mapping:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes [2, 4] (mapping = [#gpu.block<y>, #gpu.block<x>])
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall ({{.*}}) in (4, 3)
      CHECK: linalg.matmul {{.*}} -> tensor<2x4xf32>
      CHECK: } {mapping = [#gpu.block<y>, #gpu.block<x>]}
    execute: true

  short-mapping-makes-an-invalid-loop:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2, 4] (mapping = [#gpu.thread<x>])
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: linalg.matmul ins, error: mapping attribute size must match op rank}

  warns-of-threads-on-a-reduction:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [0, 0, 2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      tile-using-forall-warns-of-races: [{at: linalg.matmul ins, warning: "tiling is not thread safe at axis #2"}]
      else: []
    check: |
      CHECK: scf.forall (%{{[a-z0-9]+}}) in (2)
      CHECK: linalg.matmul ins({{.*}} : tensor<8x3xf32>, tensor<3x12xf32>)

  one-thread-on-a-reduction-is-safe:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2, 0, 1]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall ({{.*}}) in (2, 1)
      CHECK: linalg.matmul {{.*}} -> tensor<4x12xf32>
    execute: true

  takes-threads-from-a-param:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %threads = transform.param.constant 4 : i64 -> !transform.param<i64>
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2, %threads]
          : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall ({{.*}}) in (2, 4)
      CHECK: linalg.matmul {{.*}} -> tensor<4x3xf32>
    execute: true

  takes-all-sizes-from-one-param:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %rows = transform.param.constant 2 : i64 -> !transform.param<i64>
      %columns = transform.param.constant 4 : i64 -> !transform.param<i64>
      %sizes = transform.merge_handles %rows, %columns : !transform.param<i64>
      %tiled, %forall = transform.structured.tile_using_forall %op tile_sizes *(%sizes)
          : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall ({{.*}}) in (4, 3)
      CHECK: linalg.matmul {{.*}} -> tensor<2x4xf32>
    execute: true

  takes-threads-from-the-payload:
    payload: &computed-threads |
      func.func @product(%a: tensor<8x6xf32>, %x: tensor<6xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
        %one = arith.constant 1 : index
        %two = arith.constant 2 : index
        %threads = arith.addi %one, %two : index
        %r = linalg.matvec ins(%a, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %threads = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [%threads]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[THREADS:.+]] = arith.addi
      CHECK: scf.forall (%{{.+}}) in (%[[THREADS]])
      CHECK: linalg.matvec {{.*}} -> tensor<?xf32>
    execute: true

  refuses-a-count-from-several-ops:
    payload: *computed-threads
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %threads = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [%threads]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_forall, error: handle must be mapped to exactly one payload op}

  shares-no-outputs-on-buffers:
    payload-file: ../payloads/matvec-8x6-buffers.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{.+}}) in (2) {
      CHECK: memref.subview %arg2[%{{.+}}] [4] [1]
      CHECK: linalg.matvec
    execute: true

  threads-override-sizes:
    description: The verifier accepts both lists, and the sizes are dropped.
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2] tile_sizes [1]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{.+}}) in (2)
      CHECK: linalg.matmul {{.*}} -> tensor<4x12xf32>

  refuses-neither-threads-nor-sizes:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_forall, error: either (packed_)num_threads or (packed_)tile_sizes must be specified}

  refuses-an-op-without-tiling-interface:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %op num_threads [2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: tile_using_forall, error: only TilingInterface ops are supported}

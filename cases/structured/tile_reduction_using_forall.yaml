description: tile_reduction_using_forall gives each thread a partial result of its own, and merges them after the loop.
respell: true
cases:
  gives-each-thread-a-partial-sum:
    payload-file: &sums ../payloads/row-sums-5x12.mlir
    transform: &three-threads |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[START:.+]] = linalg.fill {{.*}} -> tensor<5x3xf32>
      CHECK: %[[PARTIAL:.+]] = scf.forall (%[[THREAD:.+]]) in (3) shared_outs(%[[OUT:.+]] = %[[START]])
      CHECK: linalg.generic {{.*}}["parallel", "reduction"]} ins(%{{.+}} : tensor<5x4xf32>)
      CHECK: tensor.parallel_insert_slice %{{.+}} into %[[OUT]][0, %[[THREAD]]] [5, 1]
      CHECK: ins(%[[PARTIAL]] : tensor<5x3xf32>) outs(%arg1 : tensor<5xf32>)
    execute: true

  returns-fill-partial-merge-and-loop:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %fill "start" : !transform.any_op
      transform.annotate %partial "partial" : !transform.any_op
      transform.annotate %merge "merge" : !transform.any_op
      transform.annotate %loop "loop" : !transform.any_op
    check: |
      CHECK: linalg.fill {start} {{.*}} -> tensor<5x2xf32>
      CHECK: linalg.generic {{.*}} {partial}
      CHECK: } {loop}
      CHECK: outs(%arg1 : tensor<5xf32>) {{.*}}{merge}

  idle-threads-keep-the-neutral-element:
    description: Seven threads take two columns each, and there are only twelve.
    payload-file: ../payloads/row-maxima-5x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 7]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[LEAST:.+]] = arith.constant 0xFF800000 : f32
      CHECK: linalg.fill ins(%[[LEAST]] : f32) {{.*}} -> tensor<5x7xf32>
      CHECK: scf.forall (%{{.+}}) in (7)
      CHECK: affine.max
    execute: true

  sizes-deal-tiles-round-the-threads:
    description: Each thread starts at its own tile and steps over the tiles of all threads.
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 2] tile_sizes = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{.+}}) in (2)
      CHECK: scf.for %
      CHECK: linalg.generic {{.*}} ins(%{{.+}} : tensor<5x3xf32>)
      CHECK: ins(%{{.+}} : tensor<5x2xf32>) outs(%arg1 : tensor<5xf32>)
    execute: true

  sizes-alone-give-the-number-of-threads:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by tile_sizes = [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      not tile-reduction-using-forall-no-commas: [{at: tile_reduction_using_forall, error: "expected ':'"}]
      else: []
    check: |
      CHECK: linalg.fill {{.*}} -> tensor<5x3xf32>
      CHECK: scf.forall
      CHECK: linalg.generic {{.*}} ins(%{{.+}} : tensor<5x4xf32>)
    execute: true

  shares-out-a-dynamic-extent:
    payload-file: ../payloads/row-sums-dynamic.mlir
    transform: *three-threads
    check: |
      CHECK: s0 ceildiv 3
      CHECK: linalg.fill {{.*}} -> tensor<?x3xf32>
      CHECK: scf.forall (%{{.+}}) in (3)
      CHECK: affine.max
    execute: true

  splits-the-k-loop-of-a-matmul:
    payload-file: ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{.+}}) in (2)
      CHECK: linalg.matmul ins({{.*}} : tensor<8x3xf32>, tensor<3x12xf32>)
      CHECK: ins(%{{.+}} : tensor<8x12x2xf32>) outs(%arg2 : tensor<8x12xf32>)
    execute: true

  attaches-the-mapping:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3] mapping = [#gpu.thread<x>]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall (%{{.+}}) in (3)
      CHECK: } {mapping = [#gpu.thread<x>]}
    execute: true

  two-reductions:
    description: Refused up to MLIR 20. From 21 on each reduction has threads of its own.
    payload-file: ../payloads/plane-sums-5x6x8.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3, 2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics: &refused-up-to-20
      tile-reduction-using-forall-any-reductions: []
      else: &refused
        - &failed {at: tile_reduction_using_forall, error: could not tile reduction}
    check: |
      CHECK: linalg.fill {{.*}} -> tensor<5x3x2xf32>
      CHECK: scf.forall ({{.*}}) in (3, 2)
      CHECK: linalg.generic {{.*}} ins(%{{.+}} : tensor<5x2x4xf32>)
    execute: true

  two-results:
    description: Refused up to MLIR 20. From 21 on each result has a fill and a merge.
    payload-file: ../payloads/row-sums-and-maxima-5x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fills:2, %partial, %merges:2, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      not tile-reduction-fill-per-result: [{at: tile_reduction_using_forall, error: expected 4 results}]
      tile-reduction-using-forall-any-reductions: []
      else: *refused
    check: |
      CHECK-COUNT-2: linalg.fill {{.*}} -> tensor<5x3xf32>
      CHECK: %{{.+}}:2 = scf.forall (%{{.+}}) in (3)
    execute: true

  refuses-fewer-sizes-than-thread-counts:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 2] tile_sizes = [3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics: *refused

  refuses-threads-that-miss-the-reduction:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [5]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics: &refused-as-parallel
      tile-reduction-using-forall-any-reductions:
        - {at: linalg.generic, error: tiling parallel dimensions is not supported with partial reduction tiling strategies}
        - *failed
      else: *refused

  refuses-an-op-with-only-parallel-loops:
    payload-file: ../payloads/position-stamp-5x7.mlir
    transform: *three-threads
    diagnostics: *refused-as-parallel

  refuses-a-combiner-without-a-neutral-element:
    payload-file: ../payloads/row-differences-5x12.mlir
    transform: *three-threads
    diagnostics:
      iree-20240226.813:
        - {at: arith.subf, error: Unknown neutral element}
        - &no-identity {at: linalg.generic, error: Failed to get an identity value for the reduction operation}
        - *failed
      else: [*no-identity, *failed]

  refuses-buffers:
    payload-file: ../payloads/matvec-8x6-buffers.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      tile-reduction-using-forall-any-reductions:
        - {at: linalg.matvec, error: expected operation to have tensor semantics}
        - *failed
      else: *refused

  refuses-an-op-that-is-no-reduction:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - error: {">=22": PartialReductionOpInterface, else: transform applied to the wrong op kind}

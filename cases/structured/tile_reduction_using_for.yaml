description: tile_reduction_using_for keeps a tile of partial results through a loop, and merges them after it.
respell: true
cases:
  accumulates-partial-sums-and-merges-them:
    payload-file: &sums ../payloads/row-sums-5x12.mlir
    transform: &by-four |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[ZERO:.+]] = arith.constant 0.0
      CHECK: %[[START:.+]] = linalg.fill ins(%[[ZERO]] : f32) {{.*}} -> tensor<5x4xf32>
      CHECK: %[[PARTIAL:.+]] = scf.for {{.*}} to %c12{{.*}} step %c4{{.*}} iter_args(%{{.+}} = %[[START]])
      CHECK: linalg.generic {{.*}}iterator_types = ["parallel", "parallel"]
      CHECK: scf.yield
      CHECK: ins(%[[PARTIAL]] : tensor<5x4xf32>) outs(%arg1 : tensor<5xf32>)
    execute: true

  returns-fill-partial-merge-and-loop:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %fill "start" : !transform.any_op
      transform.annotate %partial "partial" : !transform.any_op
      transform.annotate %merge "merge" : !transform.any_op
      transform.annotate %loop "loop" : !transform.any_op
    check: |
      CHECK: linalg.fill {start} {{.*}} -> tensor<5x3xf32>
      CHECK: linalg.generic {{.*}} {partial}
      CHECK: } {loop}
      CHECK: outs(%arg1 : tensor<5xf32>) {{.*}}{merge}

  starts-a-maximum-from-minus-infinity:
    payload-file: ../payloads/row-maxima-5x12.mlir
    transform: *by-four
    check: |
      CHECK: %[[LEAST:.+]] = arith.constant 0xFF800000 : f32
      CHECK: linalg.fill ins(%[[LEAST]] : f32) {{.*}} -> tensor<5x4xf32>
      CHECK: arith.maximumf
      CHECK: scf.yield
      CHECK: arith.maximumf
    execute: true

  clamps-the-last-tile:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 5]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: linalg.fill {{.*}} -> tensor<5x5xf32>
      CHECK: scf.for {{.*}} step %c5
      CHECK: affine.min
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<5x?xf32>)
    execute: true

  sizes-the-partial-results-of-a-dynamic-shape:
    payload-file: ../payloads/row-sums-dynamic.mlir
    transform: *by-four
    check: |
      CHECK: tensor.empty(%{{.+}}) : tensor<?x4xf32>
      CHECK: scf.for {{.*}} to %dim{{.*}} step %c4
      CHECK: scf.yield
      CHECK: ins(%{{.+}} : tensor<?x4xf32>) outs(%arg1 : tensor<?xf32>)
    execute: true

  generalizes-a-matmul:
    payload-file: ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: linalg.fill {{.*}} -> tensor<8x12x3xf32>
      CHECK: scf.for {{.*}} step %c3
      CHECK: linalg.generic {{.*}} ins({{.*}} : tensor<8x3xf32>, tensor<3x12xf32>)
      CHECK: arith.mulf
      CHECK: scf.yield
      CHECK-NOT: arith.mulf
    execute: true

  tiles-two-reductions:
    payload-file: &planes ../payloads/plane-sums-5x6x8.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: linalg.fill {{.*}} -> tensor<5x3x4xf32>
      CHECK: scf.for {{.*}} to %c6{{.*}} step %c3
      CHECK: scf.for {{.*}} to %c8{{.*}} step %c4
      CHECK: ins(%{{.+}} : tensor<5x3x4xf32>) outs(%arg1 : tensor<5xf32>)
    execute: true

  reduction-dims-choose-among-reductions:
    payload-file: *planes
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op reduction_dims = [2] by tile_sizes = [0, 0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      not tile-reduction-dims: [{at: reduction_dims, error: "expected 'by'"}]
      else: []
    check: |
      CHECK: linalg.fill {{.*}} -> tensor<5x4xf32>
      CHECK: scf.for {{.*}} to %c8{{.*}} step %c4
      CHECK: linalg.generic {{.*}}iterator_types = ["parallel", "reduction", "parallel"]
    execute: true

  keeps-partial-results-for-each-output:
    payload-file: ../payloads/row-sums-and-maxima-5x12.mlir
    transform:
      tile-reduction-merge-per-result: |
        %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
        %fills:2, %partial, %merges:2, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      else: |
        %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
        %fills:2, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      not tile-reduction-fill-per-result: [{at: tile_reduction_using_for, error: expected 4 results}]
      else: []
    check: |
      CHECK-COUNT-2: linalg.fill {{.*}} -> tensor<5x4xf32>
      CHECK: %{{.+}}:2 = scf.for {{.*}} step %c4
    execute: true

  refuses-a-combiner-without-a-neutral-element:
    payload-file: ../payloads/row-differences-5x12.mlir
    transform: *by-four
    diagnostics:
      iree-20240226.813:
        - {at: arith.subf, error: Unknown neutral element}
        - &no-identity {at: linalg.generic, error: Failed to get an identity value for the reduction operation}
        - &failed
          at: tile_reduction_using_for
          error: {">=21": failed to tile using partial reduction, else: failed to apply}
      else: [*no-identity, *failed]

  refuses-a-body-that-is-no-plain-reduction:
    payload: |
      func.func @horner(%in: tensor<5x12xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                             iterator_types = ["parallel", "reduction"]}
            ins(%in : tensor<5x12xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %so_far: f32):
          %scaled = arith.mulf %so_far, %x : f32
          %next = arith.addf %scaled, %x : f32
          linalg.yield %next : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *by-four
    diagnostics:
      - {at: linalg.generic, error: the reduction operation}
      - *failed

  refuses-buffers:
    payload-file: ../payloads/matvec-8x6-buffers.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      iree-20240226.813: [*failed]
      else:
        - {at: linalg.matvec, error: expected operation to have tensor semantics}
        - *failed

  refuses-an-op-that-is-no-reduction:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - error: {">=20": PartialReductionOpInterface, else: transform applied to the wrong op kind}

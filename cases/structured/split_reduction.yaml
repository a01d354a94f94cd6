description: split_reduction turns part of a reduction into a parallel dimension, and reduces that with a second op.
respell: true
cases:
  makes-the-outer-part-parallel:
    payload-file: &sums ../payloads/row-sums-5x12.mlir
    transform: &by-three |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 3}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<5x3x4xf32>
      CHECK: linalg.fill {{.*}} -> tensor<3x5xf32>
      CHECK: %[[PARTIAL:.+]] = linalg.generic {{.*}} outs(%{{.+}} : tensor<3x5xf32>)
      CHECK: linalg.generic {{.*}}["reduction", "parallel"]} ins(%[[PARTIAL]] : tensor<3x5xf32>) outs(%arg1
    execute: &where-lowered {iree-20240226.813: false, else: true}  # no build that runs code reads its expand_shape

  makes-the-inner-part-parallel:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 3, inner_parallel}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<5x4x3xf32>
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<3x5xf32>)
    execute: *where-lowered

  places-the-new-dimension:
    payload-file: &matmul ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 1}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: linalg.generic {{.*}} ins({{.*}} : tensor<8x2x3xf32>, tensor<2x3x12xf32>) outs(%{{.+}} : tensor<8x2x12xf32>)
      CHECK: linalg.generic {{.*}}["parallel", "reduction", "parallel"]} {{.*}} outs(%arg2
    execute: *where-lowered

  returns-init-fill-partial-and-merge:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 2}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %init "init" : !transform.any_op
      transform.annotate %fill "start" : !transform.any_op
      transform.annotate %partial "partial" : !transform.any_op
      transform.annotate %merge "merge" : !transform.any_op
    check: |
      CHECK: tensor.empty() {init} : tensor<2x5xf32>
      CHECK: linalg.fill {start}
      CHECK: linalg.generic {{.*}} {partial}
      CHECK: linalg.generic {{.*}} {merge}

  starts-a-maximum-from-minus-infinity:
    payload-file: ../payloads/row-maxima-5x12.mlir
    transform: *by-three
    check: |
      CHECK: %[[LEAST:.+]] = arith.constant 0xFF800000 : f32
      CHECK: linalg.fill ins(%[[LEAST]] : f32) {{.*}} -> tensor<3x5xf32>
      CHECK-COUNT-2: arith.maximumf
    execute: *where-lowered

  allocates-the-partial-results:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 4, use_alloc}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[PARTIAL:.+]] = bufferization.alloc_tensor() : tensor<4x5xf32>
      CHECK: linalg.fill {{.*}} outs(%[[PARTIAL]] :
    execute: *where-lowered

  scaling-needs-no-reshape:
    description: The operands stay as they are, and the maps index them with k * 2 + kk.
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 2, use_scaling_algorithm}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: (d0, d2 * 2 + d3)
      CHECK-NOT: tensor.expand_shape
      CHECK: linalg.generic {{.*}} ins(%arg0, %arg1, {{.*}} outs(%{{.+}} : tensor<8x12x3xf32>)
    execute: true

  keeps-the-meaning-of-linalg-index:
    payload: |
      func.func @weighted(%in: tensor<5x12xi32>, %out: tensor<5xi32>) -> tensor<5xi32> {
        %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                             iterator_types = ["parallel", "reduction"]}
            ins(%in : tensor<5x12xi32>) outs(%out : tensor<5xi32>) {
        ^bb0(%x: i32, %so_far: i32):
          %column = linalg.index 1 : index
          %weight = arith.index_cast %column : index to i32
          %term = arith.muli %x, %weight : i32
          %sum = arith.addi %so_far, %term : i32
          linalg.yield %sum : i32
        } -> tensor<5xi32>
        return %r : tensor<5xi32>
      }
    transform: *by-three
    check: |
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<3x5xi32>)
    execute: *where-lowered

  refuses-a-factor-that-does-not-divide:
    payload-file: *sums
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %init, %fill, %partial, %merge = transform.structured.split_reduction %op {split_factor = 5}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics: &refused
      - {at: split_reduction, error: failed to apply}

  refuses-a-dynamic-extent:
    payload-file: ../payloads/row-sums-dynamic.mlir
    transform: *by-three
    diagnostics: *refused

  refuses-two-reductions:
    payload-file: ../payloads/plane-sums-5x6x8.mlir
    transform: *by-three
    diagnostics: *refused

  refuses-a-combiner-without-a-neutral-element:
    payload-file: ../payloads/row-differences-5x12.mlir
    transform: *by-three
    diagnostics:
      iree-20240226.813:
        - {at: arith.subf, error: Unknown neutral element}
        - {at: split_reduction, error: failed to apply}
      else: *refused

description: continuous_tile_sizes covers a dimension with tiles of the target size, and the rest with falling powers of two.
respell: true
requires: transform.structured.continuous_tile_sizes
cases:
  params-follow-the-formula:
    description: The first chunk is the largest multiple of the target. Each binary digit of the rest gives one more chunk.
    params:
      extent: [18, 25, 31]
      target: [4, 6, 9]
      rest: extent % target
    payload: |
      func.func @product(%a: tensor<${extent}x5xf32>, %x: tensor<5xf32>, %y: tensor<${extent}xf32>) -> tensor<${extent}xf32> {
        %r = linalg.matvec ins(%a, %x : tensor<${extent}x5xf32>, tensor<5xf32>) outs(%y : tensor<${extent}xf32>) -> tensor<${extent}xf32>
        return %r : tensor<${extent}xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = ${target}}
          : (!transform.any_op) -> !transform.param<i64>
      %parts = transform.structured.split %op after %chunks {dimension = 0, multiway} : !transform.any_op, !transform.param<i64>
      transform.annotate %parts "size" = %sizes : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matvec {size = ${target} : i64} {{.*}} -> tensor<${extent - rest}xf32>
      ${'CHECK' if rest // 4 % 2 else 'COM'}: linalg.matvec {size = 4 : i64} {{.*}} -> tensor<4xf32>
      ${'CHECK' if rest // 2 % 2 else 'COM'}: linalg.matvec {size = 2 : i64} {{.*}} -> tensor<2xf32>
      ${'CHECK' if rest % 2 else 'COM'}: linalg.matvec {size = 1 : i64} {{.*}} -> tensor<1xf32>
      CHECK-NOT: linalg.matvec
    execute: true

  every-chunk-gets-full-tiles:
    description: Twelve columns are two tiles of five and one of two.
    payload-file: &matmul ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 5}
          : (!transform.any_op) -> !transform.param<i64>
      %parts = transform.structured.split %op after %chunks {dimension = 1, multiway} : !transform.any_op, !transform.param<i64>
      %tiled, %loops = transform.structured.tile_using_for %parts tile_sizes [0, %sizes]
          : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for {{.*}} to %c10{{.*}} step %c5
      CHECK: linalg.matmul {{.*}} -> tensor<8x5xf32>
      CHECK: scf.for {{.*}} to %c2{{.*}} step %c2
      CHECK: linalg.matmul {{.*}} -> tensor<8x2xf32>
      CHECK-NOT: linalg.matmul
    execute: true

  target-above-the-extent-gives-an-empty-first-chunk:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 2, target_size = 7}
          : (!transform.any_op) -> !transform.param<i64>
      transform.foreach %sizes, %chunks : !transform.param<i64>, !transform.param<i64> {
      ^bb0(%size: !transform.param<i64>, %chunk: !transform.param<i64>):
        transform.debug.emit_param_as_remark %size, "size" : !transform.param<i64>
        transform.debug.emit_param_as_remark %chunk, "chunk" : !transform.param<i64>
      }
    requires: transform.debug.emit_param_as_remark
    diagnostics:
      - remark: size 7
      - remark: chunk 0
      - remark: size 4
      - remark: chunk 4
      - remark: size 2
      - remark: chunk 2

  handles-skip-empty-chunks-of-a-static-extent:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 7}
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %sizes "size" : !transform.any_op
      transform.annotate %chunks "chunk" : !transform.any_op
    check: |
      CHECK: arith.constant {size} 7 : index
      CHECK: arith.constant {size} 4 : index
      CHECK-NOT: arith.constant {size} 2
      CHECK: arith.constant {size} 1 : index
      CHECK-COUNT-3: affine.apply {{.*}} {chunk}
      CHECK-NOT: {chunk}

  dynamic-extent-gets-every-power-of-two:
    payload-file: &dynamic ../payloads/accumulate-dynamic.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 5}
          : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after %chunks {dimension = 0, multiway} : !transform.any_op, !transform.any_op
      %fives, %fours, %twos, %ones, %rest = transform.split_handle %parts
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      %covered = transform.merge_handles %fives, %fours, %twos, %ones : !transform.any_op
      %tiled, %loops = transform.structured.tile_using_for %covered tile_sizes [%sizes]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: affine_map<()[s0] -> ((s0 floordiv 5) * 5)>
      CHECK: scf.for {{.*}} step %c5
      CHECK: scf.for {{.*}} step %c4
      CHECK: scf.for {{.*}} step %c2
      CHECK: scf.for {{.*}} step %c1
    execute: true

  refuses-params-for-a-dynamic-shape:
    payload-file: *dynamic
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 4}
          : (!transform.any_op) -> !transform.param<i64>
    diagnostics:
      - {at: continuous_tile_sizes, error: cannot compute parametric tile sizes for dynamically shaped payload op}

  refuses-a-dimension-that-the-op-lacks:
    payload-file: *dynamic
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 4}
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - {at: continuous_tile_sizes, error: could not generate tile size computation}

  refuses-an-empty-handle:
    payload-file: *matmul
    transform: |
      %none = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %none {dimension = 0, target_size = 4}
          : (!transform.any_op) -> !transform.param<i64>
    diagnostics:
      - {at: continuous_tile_sizes, error: requires exactly one target (got 0)}

  refuses-an-unstructured-op:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 4}
          : (!transform.any_op) -> !transform.param<i64>
    diagnostics:
      - {at: continuous_tile_sizes, error: expected Linalg Op}

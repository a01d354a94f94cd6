description: split cuts an op into parts that together cover one of its dimensions.
respell: true
cases:
  cuts-a-parallel-dimension:
    payload-file: &matmul ../payloads/matmul-8x6x12.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 5 {dimension = 1} : !transform.any_op
    python: |
      op = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
      structured.SplitOp(op.result, 1, 5)
    check: |
      CHECK: %[[LOWER:.+]] = linalg.matmul {{.*}} -> tensor<8x5xf32>
      CHECK: %[[HALF:.+]] = tensor.insert_slice %[[LOWER]] into %arg2[0, 0] [8, 5]
      CHECK: %[[UPPER:.+]] = linalg.matmul {{.*}} -> tensor<8x7xf32>
      CHECK: tensor.insert_slice %[[UPPER]] into %[[HALF]][0, 5] [8, 7]
    execute: true

  returns-the-lower-part-first:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 3 {dimension = 0} : !transform.any_op
      %lower, %upper = transform.split_handle %parts : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %lower "lower" : !transform.any_op
      transform.annotate %upper "upper" : !transform.any_op
    check: |
      CHECK: linalg.matmul {{.*}}lower{{.*}} -> tensor<3x12xf32>
      CHECK: linalg.matmul {{.*}}upper{{.*}} -> tensor<5x12xf32>

  chains-the-parts-of-a-reduction:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 2 {dimension = 2} : !transform.any_op
    check: |
      CHECK: linalg.matmul ins({{.*}} : tensor<8x2xf32>, tensor<2x12xf32>)
      CHECK: tensor.extract_slice %arg0[0, 2] [8, 4]
      CHECK: linalg.matmul ins({{.*}} : tensor<8x4xf32>, tensor<4x12xf32>)
    execute: true

  offsets-linalg-index-in-the-upper-part:
    payload-file: ../payloads/position-stamp-5x7.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 3 {dimension = 1} : !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<5x3xi32>)
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<5x4xi32>)
      CHECK: linalg.index 1
      CHECK-NEXT: affine.apply
    execute: true

  point-beyond-the-end-leaves-the-op:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 8 {dimension = 0} : !transform.any_op
      transform.annotate %parts "part" : !transform.any_op
    check: |
      CHECK-NOT: tensor.extract_slice
      CHECK: linalg.matmul {{.*}}part{{.*}} -> tensor<8x12xf32>
      CHECK-NOT: linalg.matmul

  clamps-the-point-to-a-dynamic-extent:
    payload-file: ../payloads/accumulate-dynamic.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 6 {dimension = 0} : !transform.any_op
    check: |
      CHECK: #[[CLAMP:.+]] = affine_map<()[s0] -> (6, s0)>
      CHECK: %[[POINT:.+]] = affine.min #[[CLAMP]]
      CHECK: tensor.extract_slice %arg0[0] [%[[POINT]]]
      CHECK-COUNT-2: linalg.generic
    execute: true

  takes-the-point-from-a-param:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %point = transform.param.constant 3 : i64 -> !transform.param<i64>
      %parts = transform.structured.split %op after %point {dimension = 0} : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matmul {{.*}} -> tensor<3x12xf32>
      CHECK: linalg.matmul {{.*}} -> tensor<5x12xf32>
    execute: true

  takes-the-point-from-the-payload:
    payload: &computed-point |
      func.func @product(%a: tensor<8x6xf32>, %x: tensor<6xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
        %one = arith.constant 1 : index
        %two = arith.constant 2 : index
        %point = arith.addi %one, %two : index
        %r = linalg.matvec ins(%a, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %point = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after %point {dimension = 0} : !transform.any_op, !transform.any_op
    check: |
      CHECK: %[[POINT:.+]] = arith.addi
      CHECK: affine.min {{.*}}%[[POINT]]
      CHECK-COUNT-2: linalg.matvec {{.*}} -> tensor<?xf32>
    execute: true

  cuts-buffers:
    payload-file: ../payloads/matvec-8x6-buffers.mlir
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 3 {dimension = 0} : !transform.any_op
    check: |
      CHECK: memref.subview %arg2[0] [3] [1]
      CHECK: linalg.matvec
      CHECK: memref.subview %arg2[3] [5] [1]
      CHECK: linalg.matvec
    execute: true

  multiway-leaves-the-rest-as-the-last-part:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %first = transform.param.constant 2 : i64 -> !transform.param<i64>
      %second = transform.param.constant 3 : i64 -> !transform.param<i64>
      %chunks = transform.merge_handles %first, %second : !transform.param<i64>
      %parts = transform.structured.split %op after %chunks {dimension = 1, multiway} : !transform.any_op, !transform.param<i64>
      transform.annotate %parts "part" : !transform.any_op
    diagnostics:
      not split-multiway:
        - {at: structured.split, error: to point to as many operations (2) as the target handle (1)}
      else: []
    ignored:
      not split-multiway: [multiway]
      else: null
    check: |
      CHECK: linalg.matmul {{.*}}part{{.*}} -> tensor<8x2xf32>
      CHECK: linalg.matmul {{.*}}part{{.*}} -> tensor<8x3xf32>
      CHECK: linalg.matmul {{.*}}part{{.*}} -> tensor<8x7xf32>
    execute: true

  refuses-more-points-than-targets:
    payload: *computed-point
    transform: |
      %op = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %points = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after %points {dimension = 0} : !transform.any_op, !transform.any_op
    diagnostics:
      - {at: structured.split, error: expected the dynamic split point handle to point to as many operations (2) as the target handle (1)}

  refuses-a-dimension-that-the-op-lacks:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 2 {dimension = 3} : !transform.any_op
    diagnostics:
      - {at: structured.split, error: dimension 3 does not exist in target op}

  refuses-an-unstructured-op:
    payload-file: *matmul
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.split %op after 2 {dimension = 0} : !transform.any_op
    diagnostics:
      - {at: structured.split, error: only applies to structured ops}

description: Lowers an op on buffers to a nest of scf.for with loads and stores.
respell: true
cases:
  # Payload ops. Each index is an affine.apply, which canonicalize folds so that the checks can follow it.

  lowers-a-matmul:
    payload: &matmul |
      func.func @f(%a: memref<3x5xf32>, %b: memref<5x4xf32>, %c: memref<3x4xf32>) {
        linalg.matmul ins(%a, %b : memref<3x5xf32>, memref<5x4xf32>) outs(%c : memref<3x4xf32>)
        return
      }
    transform: &lower-matmul |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    python:
      convert-to-loops-result: |
        op = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
        structured.ConvertToLoopsOp(transform.AnyOpType.get(), op)
      else: |
        op = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
        structured.ConvertToLoopsOp(op)
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[J:.+]] = %c0 to %c4 step %c1
      CHECK: scf.for %[[K:.+]] = %c0 to %c5 step %c1
      CHECK-DAG: %[[A:.+]] = memref.load %arg0[%[[I]], %[[K]]]
      CHECK-DAG: %[[B:.+]] = memref.load %arg1[%[[K]], %[[J]]]
      CHECK-DAG: %[[C:.+]] = memref.load %arg2[%[[I]], %[[J]]]
      CHECK: %[[PRODUCT:.+]] = arith.mulf %[[A]], %[[B]]
      CHECK: %[[SUM:.+]] = arith.addf %[[C]], %[[PRODUCT]]
      CHECK: memref.store %[[SUM]], %arg2[%[[I]], %[[J]]]
      CHECK-NOT: linalg.
    execute: true

  takes-dynamic-bounds-from-the-operands:
    payload: |
      func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
        linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
        return
      }
    transform: *lower-matmul
    check: |
      CHECK-DAG: %[[ROWS:.+]] = memref.dim %arg0, %c0
      CHECK-DAG: %[[DEPTH:.+]] = memref.dim %arg0, %c1
      CHECK-DAG: %[[COLUMNS:.+]] = memref.dim %arg1, %c1
      CHECK: scf.for {{.*}} to %[[ROWS]] step
      CHECK: scf.for {{.*}} to %[[COLUMNS]] step
      CHECK: scf.for {{.*}} to %[[DEPTH]] step
      CHECK-NOT: linalg.
    execute: true

  replaces-linalg-index-by-the-induction-variables:
    payload: |
      func.func @f(%out: memref<3x4xi32>) {
        linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
            outs(%out : memref<3x4xi32>) {
        ^bb0(%unused: i32):
          %i = linalg.index 0 : index
          %j = linalg.index 1 : index
          %distance = arith.subi %j, %i : index
          %value = arith.index_cast %distance : index to i32
          linalg.yield %value : i32
        }
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[J:.+]] = %c0 to %c4 step %c1
      CHECK: %[[DISTANCE:.+]] = arith.subi %[[J]], %[[I]]
      CHECK: %[[VALUE:.+]] = arith.index_cast %[[DISTANCE]]
      CHECK: memref.store %[[VALUE]], %arg0[%[[I]], %[[J]]]
      CHECK-NOT: linalg.
    execute: true

  lowers-a-strided-convolution:
    payload: |
      func.func @f(%image: memref<2x9x8x7xf32>, %filter: memref<3x2x7x5xf32>, %out: memref<2x4x6x5xf32>) {
        linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
            ins(%image, %filter : memref<2x9x8x7xf32>, memref<3x2x7x5xf32>) outs(%out : memref<2x4x6x5xf32>)
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK-DAG: -> ({{[ds]}}0 * 2 + {{[ds]}}1)>
      CHECK-DAG: -> ({{[ds]}}0 + {{[ds]}}1 * 2)>
      CHECK: scf.for %[[N:.+]] = %c0 to %c2 step %c1
      CHECK: scf.for %[[H:.+]] = %c0 to %c4 step %c1
      CHECK: scf.for %[[W:.+]] = %c0 to %c6 step %c1
      CHECK: scf.for %[[F:.+]] = %c0 to %c5 step %c1
      CHECK: scf.for %[[KH:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[KW:.+]] = %c0 to %c2 step %c1
      CHECK: scf.for %[[C:.+]] = %c0 to %c7 step %c1
      CHECK: memref.load %arg0[%[[N]], %{{.+}}, %{{.+}}, %[[C]]]
      CHECK: memref.load %arg1[%[[KH]], %[[KW]], %[[C]], %[[F]]]
      CHECK: %[[SUM:.+]] = arith.addf
      CHECK: memref.store %[[SUM]], %arg2[%[[N]], %[[H]], %[[W]], %[[F]]]
      CHECK-NOT: linalg.
    execute: true

  lowers-a-pooling-without-reading-its-window:
    payload: |
      func.func @f(%image: memref<2x9x8x5xf32>, %window: memref<3x2xf32>, %out: memref<2x4x7x5xf32>) {
        linalg.pooling_nhwc_max {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
            ins(%image, %window : memref<2x9x8x5xf32>, memref<3x2xf32>) outs(%out : memref<2x4x7x5xf32>)
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.pooling_nhwc_max"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK: -> ({{[ds]}}0 * 2 + {{[ds]}}1)>
      CHECK: scf.for %[[N:.+]] = %c0 to %c2 step %c1
      CHECK: scf.for %[[H:.+]] = %c0 to %c4 step %c1
      CHECK: scf.for %[[W:.+]] = %c0 to %c7 step %c1
      CHECK: scf.for %[[C:.+]] = %c0 to %c5 step %c1
      CHECK: scf.for %[[KH:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[KW:.+]] = %c0 to %c2 step %c1
      CHECK: memref.load %arg0[%[[N]], %{{.+}}, %{{.+}}, %[[C]]]
      CHECK-NOT: memref.load %arg1
      CHECK: %[[MAX:.+]] = arith.maximumf
      CHECK: memref.store %[[MAX]], %arg2[%[[N]], %[[H]], %[[W]], %[[C]]]
      CHECK-NOT: linalg.
    execute: true

  lowers-a-map:
    payload: |
      func.func @f(%a: memref<6xf32>, %b: memref<6xf32>, %out: memref<6xf32>) {
        linalg.map { arith.subf } ins(%a, %b : memref<6xf32>, memref<6xf32>) outs(%out : memref<6xf32>)
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.map"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c6 step %c1
      CHECK-DAG: %[[A:.+]] = memref.load %arg0[%[[I]]]
      CHECK-DAG: %[[B:.+]] = memref.load %arg1[%[[I]]]
      CHECK: %[[DIFFERENCE:.+]] = arith.subf %[[A]], %[[B]]
      CHECK: memref.store %[[DIFFERENCE]], %arg2[%[[I]]]
      CHECK-NOT: linalg.
    execute: true

  lowers-a-transpose:
    payload: |
      func.func @f(%a: memref<2x3x4xf32>, %out: memref<4x2x3xf32>) {
        linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%out : memref<4x2x3xf32>) permutation = [2, 0, 1]
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.transpose"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK-COUNT-3: scf.for
      CHECK: %[[A:.+]] = memref.load %arg0[%[[I:[a-z0-9]+]], %[[J:[a-z0-9]+]], %[[K:[a-z0-9]+]]]
      CHECK: memref.store %[[A]], %arg1[%[[K]], %[[I]], %[[J]]]
      CHECK-NOT: linalg.
    execute: true

  lowers-a-reduce:
    payload: |
      func.func @f(%a: memref<2x3x4xf32>, %out: memref<2x4xf32>) {
        linalg.reduce ins(%a : memref<2x3x4xf32>) outs(%out : memref<2x4xf32>) dimensions = [1]
          (%x: f32, %partial: f32) {
            %sum = arith.addf %x, %partial : f32
            linalg.yield %sum : f32
          }
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c2 step %c1
      CHECK: scf.for %[[J:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[K:.+]] = %c0 to %c4 step %c1
      CHECK-DAG: %[[A:.+]] = memref.load %arg0[%[[I]], %[[J]], %[[K]]]
      CHECK-DAG: %[[PARTIAL:.+]] = memref.load %arg1[%[[I]], %[[K]]]
      CHECK: %[[SUM:.+]] = arith.addf %[[A]], %[[PARTIAL]]
      CHECK: memref.store %[[SUM]], %arg1[%[[I]], %[[K]]]
      CHECK-NOT: linalg.
    execute: true

  lowers-a-broadcast:
    payload: |
      func.func @f(%a: memref<2x4xf32>, %out: memref<2x3x4xf32>) {
        linalg.broadcast ins(%a : memref<2x4xf32>) outs(%out : memref<2x3x4xf32>) dimensions = [1]
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.broadcast"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c2 step %c1
      CHECK: scf.for %[[J:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[K:.+]] = %c0 to %c4 step %c1
      CHECK: %[[A:.+]] = memref.load %arg0[%[[I]], %[[K]]]
      CHECK: memref.store %[[A]], %arg1[%[[I]], %[[J]], %[[K]]]
      CHECK-NOT: linalg.
    execute: true

  rank-zero-needs-no-loop:
    payload: |
      func.func @f(%a: memref<f32>, %out: memref<f32>) {
        linalg.copy ins(%a : memref<f32>) outs(%out : memref<f32>)
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-NOT: scf.for
      CHECK: %[[A:.+]] = memref.load %arg0[]
      CHECK: memref.store %[[A]], %arg1[]
      CHECK-NOT: linalg.
    execute: true

  # Spellings, each given to every build as it is written

  spelling-without-a-result:
    respell: false
    payload: *matmul
    transform: &no-result |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.convert_to_loops %op : !transform.any_op
    pipeline: canonicalize
    diagnostics:
      convert-to-loops-result: [{at: transform.structured.convert_to_loops, error: invalid kind of type specified}]
      else: []
    check: &three-loops |
      CHECK: scf.for %[[I:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[J:.+]] = %c0 to %c4 step %c1
      CHECK: scf.for %[[K:.+]] = %c0 to %c5 step %c1
      CHECK: memref.store {{.*}}, %arg2[%[[I]], %[[J]]]

  spelling-with-one-handle:
    respell: false
    payload: *matmul
    transform: *lower-matmul
    pipeline: canonicalize
    diagnostics:
      convert-to-loops-result: []
      else: [{at: transform.structured.convert_to_loops, error: invalid kind of type specified}]
    check: *three-loops

  spelling-without-a-result-is-respelled:
    payload: *matmul
    transform: *no-result
    pipeline: canonicalize
    check: *three-loops

  refuses-a-result-for-each-loop:
    description: The form in the first draft of the change.
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops:3 = transform.structured.convert_to_loops %op
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      not convert-to-loops-result: [{at: "-> (!transform.any_op,", error: invalid kind of type specified}]
      else:
        - at: transform.structured.convert_to_loops
          error: requires one result

  # The handle

  handle-lists-the-loops-from-the-outside:
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
      %i, %j, %k = transform.split_handle %loops
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %i "rows" : !transform.any_op
      transform.annotate %j "columns" : !transform.any_op
      transform.annotate %k "depth" : !transform.any_op
    diagnostics:
      not convert-to-loops-result: [{at: convert_to_loops, error: invalid kind of type specified}]
      else: []
    check: |
      CHECK: memref.store
      CHECK-NEXT: } {depth}
      CHECK-NEXT: } {columns}
      CHECK-NEXT: } {rows}

  handle-does-not-split-into-fewer:
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
      %i, %j = transform.split_handle %loops
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      not convert-to-loops-result: [{at: convert_to_loops, error: invalid kind of type specified}]
      else:
        - at: transform.split_handle
          error: expected to contain 2 payload

  handle-may-have-the-type-of-the-loops:
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.op<"scf.for">
      transform.annotate %loops "lowered" : !transform.op<"scf.for">
    diagnostics:
      not convert-to-loops-result: [{at: convert_to_loops, error: invalid kind of type specified}]
      else: []
    check: |
      CHECK-COUNT-3: } {lowered}

  lowers-each-target:
    payload: &two-targets |
      func.func @f(%value: f32, %line: memref<5xf32>, %plane: memref<3x4xf32>) {
        linalg.fill ins(%value : f32) outs(%line : memref<5xf32>)
        linalg.fill ins(%value : f32) outs(%plane : memref<3x4xf32>)
        return
      }
    transform: |
      %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    pipeline: canonicalize
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c5 step %c1
      CHECK: memref.store %arg0, %arg1[%[[I]]]
      CHECK: scf.for %[[J:.+]] = %c0 to %c3 step %c1
      CHECK: scf.for %[[K:.+]] = %c0 to %c4 step %c1
      CHECK: memref.store %arg0, %arg2[%[[J]], %[[K]]]
      CHECK-NOT: linalg.
    execute: true

  handle-joins-the-loops-of-all-targets:
    payload: *two-targets
    transform: |
      %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
      %line, %rows, %columns = transform.split_handle %loops
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %line "line" : !transform.any_op
      transform.annotate %rows "rows" : !transform.any_op
      transform.annotate %columns "columns" : !transform.any_op
    diagnostics:
      not convert-to-loops-result: [{at: convert_to_loops, error: invalid kind of type specified}]
      else: []
    check: |
      CHECK: memref.store %arg0, %arg1
      CHECK-NEXT: } {line}
      CHECK: memref.store %arg0, %arg2
      CHECK-NEXT: } {columns}
      CHECK-NEXT: } {rows}

  no-target-is-no-error:
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    unchanged: true

  consumes-its-target:
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
      transform.annotate %op "stale" : !transform.any_op
    diagnostics:
      - at: transform.annotate
        error: invalidated by a previously executed transform op

  # Refusals

  refuses-tensors:
    payload: |
      func.func @f(%value: f32, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.fill ins(%value : f32) outs(%out : tensor<5xf32>) -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: |
      %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.convert_to_loops
        error: failed to apply

  refuses-an-op-without-tiling-interface:
    payload: *matmul
    transform: |
      %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.convert_to_loops
        error:
          convert-to-loops-result: expected the payload to implement TilingInterface
          else: transform applied to the wrong op kind

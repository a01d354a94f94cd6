description: Rewrites a named Linalg op as a linalg.generic.
respell: true
cases:
  spells-out-a-matmul:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
      transform.annotate %generic "result" : !transform.any_op
    python: |
      generic = structured.GeneralizeOp(structured.MatchOp.match_op_names(root, ["linalg.matmul"]))
      transform.AnnotateOp(generic, "result")
    check: |
      CHECK-DAG: #[[A:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
      CHECK-DAG: #[[B:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
      CHECK-DAG: #[[C:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
      CHECK: linalg.generic {indexing_maps = [#[[A]], #[[B]], #[[C]]], iterator_types = ["parallel", "parallel", "reduction"]}
      CHECK-SAME: {result}
      CHECK: arith.mulf
      CHECK: arith.addf
    execute: true

  keeps-strides-and-dilations-in-the-maps:
    payload: |
      func.func @conv(%in: tensor<1x11x2xf32>, %filter: tensor<2x2x3xf32>, %out: tensor<1x4x3xf32>) -> tensor<1x4x3xf32> {
        %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
            ins(%in, %filter : tensor<1x11x2xf32>, tensor<2x2x3xf32>) outs(%out : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
        return %r : tensor<1x4x3xf32>
      }
    transform: &generalize |
      %named = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.generalize %named : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: -> (d0, d1 * 2 + d3 * 3, d4)>
      CHECK: linalg.generic
    execute: true

  works-on-buffers:
    payload-file: ../payloads/matmul-5x7x6-buffers.mlir
    transform: *generalize
    check: |
      CHECK: linalg.generic {{.*}} outs(%{{.+}} : memref<5x6xf32>)
      CHECK-NOT: linalg.matmul
    execute: true

  keeps-a-transposed-operand:
    payload: |
      func.func @matmul(%a: tensor<5x7xf32>, %b: tensor<6x7xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
        %r = linalg.matmul_transpose_b ins(%a, %b : tensor<5x7xf32>, tensor<6x7xf32>) outs(%c : tensor<5x6xf32>) -> tensor<5x6xf32>
        return %r : tensor<5x6xf32>
      }
    transform: *generalize
    check: |
      CHECK: #[[B:.+]] = affine_map<(d0, d1, d2) -> (d1, d2)>
      CHECK: linalg.generic {indexing_maps = [#{{[a-z0-9]+}}, #[[B]],
    execute: true

  spells-out-elementwise-ops:
    payload: |
      func.func @f(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %out: tensor<3x5xf32>) -> tensor<3x5xf32> {
        %abs = linalg.elemwise_unary {fun = #linalg.unary_fn<abs>} ins(%a : tensor<3x5xf32>) outs(%out : tensor<3x5xf32>) -> tensor<3x5xf32>
        %r = linalg.sub ins(%abs, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%out : tensor<3x5xf32>) -> tensor<3x5xf32>
        return %r : tensor<3x5xf32>
      }
    transform: *generalize
    check: |
      CHECK: linalg.generic
      CHECK: math.absf
      CHECK: linalg.generic
      CHECK: arith.subf
    execute: true

  hands-a-generic-back:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %same = transform.structured.generalize %generic : (!transform.any_op) -> !transform.any_op
      transform.annotate %same "result" : !transform.any_op
    check: "CHECK: linalg.generic {{.*}} {result}"

  refuses-an-op-outside-linalg:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.generalize %pad : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.generalize
        error: transform applied to the wrong op kind

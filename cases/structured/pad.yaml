description: Pads the operands of a Linalg op to static shapes, and cuts the result back.
respell: true
cases:
  rounds-each-dimension-up:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %matmul pad_to_multiple_of [3, 4, 5]
          {padding_dimensions = [0, 1, 2], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    python:
      pad-to-multiple-of-keyword: |
        zero = ir.FloatAttr.get_f32(0.0)
        matmul = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
        structured.PadOp(matmul, pad_to_multiple_of=[3, 4, 5], padding_dimensions=[0, 1, 2], padding_values=[zero] * 3)
      else: null
    check: |
      CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
      CHECK: %[[A:.+]] = tensor.pad %arg0 low[0, 0] high[1, 3]
      CHECK: tensor.yield %[[ZERO]] : f32
      CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
      CHECK: %[[B:.+]] = tensor.pad %arg1 low[0, 0] high[3, 2]
      CHECK: tensor.yield %[[ZERO]] : f32
      CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
      CHECK: %[[C:.+]] = tensor.pad %arg2 low[0, 0] high[1, 2]
      CHECK: tensor.yield %[[ZERO]] : f32
      CHECK: %[[R:.+]] = linalg.matmul ins(%[[A]], %[[B]] : tensor<6x10xf32>, tensor<10x8xf32>) outs(%[[C]] : tensor<6x8xf32>)
      CHECK: %[[CUT:.+]] = tensor.extract_slice %[[R]][0, 0] [5, 6] [1, 1]
      CHECK: bufferization.materialize_in_destination %[[CUT]] in %arg2
    execute: true

  gives-each-operand-its-own-value:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %generic pad_to_multiple_of [4]
          {padding_dimensions = [1], padding_values = [1.5 : f32, 2.5 : f32, 3.5 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %padded "padded" : !transform.any_op
      transform.annotate %pads "pad" : !transform.any_op
      transform.annotate %copy "copy" : !transform.any_op
    check: |
      CHECK: arith.constant 1.5
      CHECK: } {pad} : tensor<3x5xf32> to tensor<3x8xf32>
      CHECK: arith.constant 2.5
      CHECK: } {pad} : tensor<3x5xf32> to tensor<3x8xf32>
      CHECK: arith.constant 3.5
      CHECK: } {pad} : tensor<3x5xf32> to tensor<3x8xf32>
      CHECK: linalg.generic {{.*}} {padded}
      CHECK: bufferization.materialize_in_destination {{.*}} {copy}
    execute: true

  pads-a-partial-tile-to-the-tile-size:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %padded, %pads, %copy = transform.structured.pad %tile
          {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for
      CHECK: tensor<?x7xf32> to tensor<3x7xf32>
      CHECK: tensor<?x6xf32> to tensor<3x6xf32>
      CHECK: linalg.matmul {{.*}} -> tensor<3x6xf32>
      CHECK: tensor.extract_slice {{.*}} tensor<3x6xf32> to tensor<?x6xf32>
    execute: true

  keeps-empty-pads-that-are-flagged-nofold:
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %matmul
          {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], nofold_flags = [0, 1, 0]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    python:
      pad-nofold-flags: |
        matmul = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
        structured.PadOp(matmul, padding_values=[ir.FloatAttr.get_f32(0.0)] * 3, nofold_flags=[0, 1, 0])
      else: |
        matmul = structured.MatchOp.match_op_names(root, ["linalg.matmul"])
        structured.PadOp(matmul, padding_values=[ir.FloatAttr.get_f32(0.0)] * 3, pack_paddings=[0, 1, 0])
    check: |
      CHECK-NOT: tensor.pad
      CHECK: %[[B:.+]] = tensor.pad %arg1 nofold low[0, 0] high[0, 0]
      CHECK-NOT: tensor.pad
      CHECK: linalg.matmul ins(%arg0, %[[B]] :
    execute: true

  copies-back-with-linalg-copy:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %generic pad_to_multiple_of [4]
          {padding_dimensions = [1], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], copy_back_op = "linalg.copy"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[CUT:.+]] = tensor.extract_slice {{.*}} tensor<3x8xf32> to tensor<3x5xf32>
      CHECK: linalg.copy ins(%[[CUT]] : tensor<3x5xf32>) outs(%arg2 :
    execute: true

  copies-nothing-back-on-request:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %generic pad_to_multiple_of [4]
          {padding_dimensions = [1], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], copy_back_op = "none"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[CUT:.+]] = tensor.extract_slice {{.*}} tensor<3x8xf32> to tensor<3x5xf32>
      CHECK-NEXT: return %[[CUT]]
    execute: true

  takes-the-multiple-from-a-param:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.param.constant 4 : i64 -> !transform.param<i64>
      %padded, %pads, %copy = transform.structured.pad %generic pad_to_multiple_of [%size]
          {padding_dimensions = [1], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
          : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      not pad-to-multiple-of-keyword: [{at: structured.pad, error: "expected ':'"}]
      else: []
    check: "CHECK: linalg.generic {{.*}} outs(%{{.+}} : tensor<3x8xf32>)"
    execute: true

  refuses-a-value-of-another-type:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %matmul {padding_values = [7 : i32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pad
        error: "expects a padding value of type 'f32', got 7 : i32"

  refuses-buffers:
    payload-file: ../payloads/matmul-5x7x6-buffers.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %matmul
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pad
        error: failed to pad op

  refuses-an-unknown-copy-back-op:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %padded, %pads, %copy = transform.structured.pad %root {copy_back_op = "memref.copy"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pad
        error: invalid copy_back_op

  refuses-a-flag-that-is-no-boolean:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %padded, %pads, %copy = transform.structured.pad %root {nofold_flags = [7]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pad
        error: to contain booleans (0/1), found [7]

  pads-a-maximum-with-its-neutral-value:
    description: The caller chooses the value. With zero, rows of negative numbers would change.
    payload-file: ../payloads/row-maxima-3x5.mlir
    transform: |
      %maxima = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %padded, %pads, %copy = transform.structured.pad %maxima pad_to_multiple_of [4]
          {padding_dimensions = [1], padding_values = [0xFF800000 : f32, 0xFF800000 : f32]}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: arith.constant 0xFF800000
      CHECK: tensor<3x5xf32> to tensor<3x8xf32>
    execute: true

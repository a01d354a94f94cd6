description: Finds the ops under a handle by name, interface, attribute or type.
respell: true
cases:
  finds-ops-by-name:
    payload: &layer |
      func.func @layer(%a: tensor<4x8xf32>, %b: tensor<8x6xf32>, %n: i32) -> (tensor<4x6xf32>, i32) {
        %zero = arith.constant 0.0 : f32
        %empty = tensor.empty() : tensor<4x6xf32>
        %init = linalg.fill {stage = 1} ins(%zero : f32) outs(%empty : tensor<4x6xf32>) -> tensor<4x6xf32>
        %r = linalg.matmul {stage = 2} ins(%a, %b : tensor<4x8xf32>, tensor<8x6xf32>) outs(%init : tensor<4x6xf32>) -> tensor<4x6xf32>
        %twice = arith.addi %n, %n : i32
        return %r, %twice : tensor<4x6xf32>, i32
      }
    transform: |
      %found = transform.structured.match ops{["linalg.matmul", "tensor.empty"]} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    python: |
      found = structured.MatchOp.match_op_names(root, ["linalg.matmul", "tensor.empty"])
      transform.AnnotateOp(found, "found")
    check: |
      CHECK-NOT: found
      CHECK: tensor.empty() {found}
      CHECK-NOT: found
      CHECK: linalg.matmul {found,
      CHECK-NOT: found

  finds-linalg-ops-by-interface:
    payload: *layer
    transform: |
      %found = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: linalg.fill {found,
      CHECK: linalg.matmul {found,
      CHECK-NOT: found

  finds-tileable-ops-beyond-linalg:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %found = transform.structured.match interface{TilingInterface} in %root : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: } {found} : tensor<3x5xf32> to tensor<6x8xf32>
      CHECK-NOT: found

  finds-inner-loops-first:
    description: The walk is in post-order.
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %loops = transform.structured.match interface{LoopLikeInterface} in %root : (!transform.any_op) -> !transform.any_op
      %first, %second = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %first "first" : !transform.any_op
      transform.annotate %second "second" : !transform.any_op
    check: |
      CHECK: } {first, inner}
      CHECK: } {outer, second}

  compares-attribute-values:
    payload: *layer
    transform: |
      %found = transform.structured.match attributes {stage = 2} in %root : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: linalg.matmul {found, stage = 2
      CHECK-NOT: found

  filters-by-result-type:
    payload: *layer
    transform: |
      %found = transform.structured.match filter_result_type = f32 in %root : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: arith.constant {found}
      CHECK-NOT: found

  filters-by-operand-types-in-order:
    payload: *layer
    transform: |
      %found = transform.structured.match ops{["linalg.fill", "arith.addi"]} filter_operand_types = [f32, tensor<4x6xf32>] in %root
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: linalg.fill {found,
      CHECK-NOT: found

  refuses-operand-types-of-another-number:
    payload: *layer
    transform: |
      %found = transform.structured.match ops{["linalg.matmul"]} filter_operand_types = [f32, f32] in %root
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.match
        error: it must contain as much types as the number of operands

  needs-every-constraint-to-hold:
    payload: *layer
    transform: |
      %found = transform.structured.match ops{["linalg.fill", "tensor.empty"]} interface{LinalgOp} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: linalg.fill {found,
      CHECK-NOT: found

  includes-the-target-itself:
    payload: *layer
    transform: |
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %found = transform.structured.match interface{LinalgOp} in %fill : (!transform.any_op) -> !transform.any_op
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK: linalg.fill {found,
      CHECK-NOT: found

  gives-an-empty-handle-for-an-unknown-name:
    description: A misspelt or renamed op is no error.
    # lint: allow unknown-op
    payload: *layer
    transform: |
      %found = transform.structured.match ops{["linalg.matmull"]} in %root : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %found : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %root "test.count" = %count : !transform.any_op, !transform.param<i64>
    check: "CHECK: test.count = 0 : i64"

  refuses-several-targets:
    payload: *layer
    transform: |
      %both = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %found = transform.structured.match ops{["linalg.yield"]} in %both : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: in %both
        error: requires exactly one target handle

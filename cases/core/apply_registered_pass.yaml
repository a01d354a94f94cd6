description: Runs a registered pass or pipeline on the ops of a handle. passes/ has the anchors of single passes.
respell: true
cases:
  runs-a-pass-on-its-target-only:
    payload: &repeats |
      func.func @first(%x: i32) -> i32 attributes {chosen} {
        %a = arith.muli %x, %x : i32
        %b = arith.muli %x, %x : i32
        %r = arith.addi %a, %b : i32
        return %r : i32
      }
      func.func @second(%x: i32) -> i32 {
        %a = arith.muli %x, %x : i32
        %b = arith.muli %x, %x : i32
        %r = arith.subi %a, %b : i32
        return %r : i32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} attributes {chosen} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "cse" to %f
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: arith.addi %0, %0
      CHECK: arith.subi %0, %1
    execute: true

  runs-a-pass-on-each-target:
    payload: *repeats
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "cse" to %f
          : (!transform.any_op) -> !transform.any_op
    python: |
      f = structured.MatchOp.match_op_names(root, ["func.func"])
      transform.ApplyRegisteredPassOp(transform.AnyOpType.get(), f, "cse")
    check: |
      CHECK: arith.addi %0, %0
      CHECK: arith.subi %0, %0
    execute: true

  returns-a-new-handle-to-the-target:
    payload: *repeats
    transform: |
      %f = transform.structured.match ops{["func.func"]} attributes {chosen} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "cse" to %f
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %after "cleaned" : !transform.any_op
    check: |
      CHECK: @first({{.*}} attributes {chosen, cleaned}
      CHECK-NOT: cleaned

  consumes-its-target:
    payload: *repeats
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "cse" to %f
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %f "stale" : !transform.any_op
    diagnostics:
      - at: transform.annotate
        error: invalidated by a previously executed transform op

  runs-a-registered-pipeline:
    description: The name of a pipeline serves as well as that of a pass.
    requires: pass:buffer-deallocation-pipeline
    payload: |
      func.func @f(%x: f32) -> f32 {
        %first = arith.constant 0 : index
        %cell = memref.alloc() : memref<1xf32>
        memref.store %x, %cell[%first] : memref<1xf32>
        %r = memref.load %cell[%first] : memref<1xf32>
        return %r : f32
      }
    transform: |
      %after = transform.apply_registered_pass "buffer-deallocation-pipeline" to %root
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[CELL:.+]] = memref.alloc
      CHECK: memref.dealloc %[[CELL]]

  # Options

  passes-a-number-and-a-flag:
    payload: &nest |
      func.func @f(%value: f32, %out: memref<8x12xf32>) {
        affine.for %i = 0 to 8 {
          affine.for %j = 0 to 12 {
            affine.store %value, %out[%i, %j] : memref<8x12xf32>
          }
        }
        return
      }
    transform: &dictionary |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "affine-loop-tile" with options = {"tile-size" = 5, "separate" = true} to %f
          : (!transform.any_op) -> !transform.any_op
    python:
      pass-options-dictionary: |
        f = structured.MatchOp.match_op_names(root, ["func.func"])
        transform.ApplyRegisteredPassOp(transform.AnyOpType.get(), f, "affine-loop-tile", options={"tile-size": 5, "separate": True})
      else: |
        f = structured.MatchOp.match_op_names(root, ["func.func"])
        transform.ApplyRegisteredPassOp(transform.AnyOpType.get(), f, "affine-loop-tile", options="tile-size=5 separate")
    check: &separated |
      CHECK: affine.for {{.*}} = 0 to 8 step 5
      CHECK: affine.for {{.*}} = 0 to 12 step 5
      CHECK: affine.if
    execute: true

  options-in-a-string-are-respelled:
    payload: *nest
    transform: &string |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "affine-loop-tile" to %f {options = "tile-size=5 separate"}
          : (!transform.any_op) -> !transform.any_op
    check: *separated

  spelling-of-options-in-a-string:
    respell: false
    payload: *nest
    transform: *string
    diagnostics:
      pass-options-dictionary: [{at: transform.apply_registered_pass, error: "attribute 'options'"}]
      else: []
    check: *separated

  spelling-of-options-in-a-dictionary:
    respell: false
    payload: *nest
    transform: *dictionary
    diagnostics:
      pass-options-dictionary: []
      else: [{at: transform.apply_registered_pass, error: "expected 'to'"}]
    check: *separated

  passes-a-word:
    requires: pass:one-shot-bufferize
    payload: |
      func.func @f(%value: f32, %t: tensor<4xf32>) -> tensor<4xf32> {
        %r = linalg.fill ins(%value : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
        return %r : tensor<4xf32>
      }
    transform: |
      %after = transform.apply_registered_pass "one-shot-bufferize"
          with options = {"bufferize-function-boundaries" = true, "function-boundary-type-conversion" = "identity-layout-map"}
          to %root : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: @f(%arg0: f32, %arg1: memref<4xf32>)
      CHECK: linalg.fill {{.*}} outs(%arg1 :

  array-is-a-list-option:
    payload: *nest
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "affine-loop-tile" with options = {"tile-sizes" = [2, 4]} to %f
          : (!transform.any_op) -> !transform.any_op
    check: &tiled |
      CHECK: affine.for {{.*}} = 0 to 8 step 2
      CHECK: affine.for {{.*}} = 0 to 12 step 4
    execute: true

  param-is-an-option:
    payload: *nest
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %rows = transform.param.constant 2 : i64 -> !transform.param<i64>
      %columns = transform.param.constant 4 : i64 -> !transform.param<i64>
      %sizes = transform.merge_handles %rows, %columns : !transform.param<i64>
      %after = transform.apply_registered_pass "affine-loop-tile" with options = {"tile-sizes" = %sizes} to %f
          : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
    diagnostics:
      not pass-options-dictionary: [{at: apply_registered_pass, error: "expected 'to'"}]
      else: []
    check: *tiled

  # Refusals

  refuses-an-unknown-pass:
    payload: *repeats
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "no-such-pass" to %f
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.apply_registered_pass
        error: "unknown pass or pass pipeline: no-such-pass"

  refuses-an-unknown-option:
    payload: *repeats
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "canonicalize" with options = {"no-such-option" = true} to %f
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - error:
          ">=19, not iree-20240226.813": no such option no-such-option
          else: null
      - at: transform.apply_registered_pass
        error: failed to add pass or pass pipeline to pipeline

  refuses-a-repeated-option:
    payload: *repeats
    respell: false
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "canonicalize" with options = {"top-down" = true, "top-down" = false} to %f
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      not pass-options-dictionary: [{at: apply_registered_pass, error: "expected 'to'"}]
      else:
        - at: transform.apply_registered_pass
          error: duplicate keys found in options dictionary

  refuses-a-module-pass-on-a-function:
    requires: pass:drop-equivalent-buffer-results
    payload: *nest
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "drop-equivalent-buffer-results" to %f
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: func.func @f
        error:
          schedule-error-names-the-pass: trying to schedule pass 'DropEquivalentBufferResultsPass' on an unsupported operation
          else: trying to schedule a pass on an unsupported operation
      - at: transform.apply_registered_pass
        error: pass pipeline failed

  refuses-an-op-that-is-not-isolated:
    payload: *nest
    transform: |
      %store = transform.structured.match ops{["affine.store"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "cse" to %store
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: affine.store %value
        error: IsolatedFromAbove
      - at: transform.apply_registered_pass
        error: pass pipeline failed

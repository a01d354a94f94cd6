description: Passes run from a script, on right and wrong anchors and with both spellings of options.
respell: true
cases:
  detensorize-on-func:
    description: The pass runs on a function, and leaves an op alone that feeds no control flow.
    requires: pass:linalg-detensorize
    payload: &scalar_sum |
      func.func @scalar_sum(%lhs: tensor<f32>, %rhs: tensor<f32>, %init: tensor<f32>) -> tensor<f32> {
        %res = linalg.generic {
            indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>],
            iterator_types = []}
            ins(%lhs, %rhs : tensor<f32>, tensor<f32>) outs(%init : tensor<f32>) {
        ^bb0(%x: f32, %y: f32, %acc: f32):
          %s = arith.addf %x, %y : f32
          linalg.yield %s : f32
        } -> tensor<f32>
        return %res : tensor<f32>
      }
    transform: |
      %fn = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %done = transform.apply_registered_pass "linalg-detensorize" to %fn : (!transform.any_op) -> !transform.any_op
    unchanged: true
    execute: true

  detensorize-on-module:
    description: The pass needs a function as its anchor.
    requires: pass:linalg-detensorize
    payload: *scalar_sum
    transform: |
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
          %done = transform.apply_registered_pass "linalg-detensorize" to %root : (!transform.any_op) -> !transform.any_op
          transform.yield
        }
      }
    diagnostics:
      - {error: on an unsupported operation}
      - {at: apply_registered_pass, error: pass pipeline failed}

  pass-options-dict:
    description: Options in the spelling of MLIR 21, left as they are.
    respell: false
    payload: &row_sum |
      func.func @row_sum(%src: tensor<1x4x1xf32>, %init: tensor<1x1xf32>) -> tensor<1x1xf32> {
        %res = linalg.generic {
            indexing_maps = [affine_map<(a, k, b) -> (a, k, b)>, affine_map<(a, k, b) -> (a, b)>],
            iterator_types = ["parallel", "reduction", "parallel"]}
            ins(%src : tensor<1x4x1xf32>) outs(%init : tensor<1x1xf32>) {
        ^bb0(%x: f32, %acc: f32):
          %s = arith.addf %x, %acc : f32
          linalg.yield %s : f32
        } -> tensor<1x1xf32>
        return %res : tensor<1x1xf32>
      }
    transform: |
      %fn = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %done = transform.apply_registered_pass "linalg-fold-unit-extent-dims" with options = {"use-rank-reducing-slices" = true} to %fn
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      ">=21": []
      else: [{at: apply_registered_pass, error: "expected 'to'"}]
    check: |
      CHECK: tensor.extract_slice {{.*}} to tensor<4xf32>
    execute: true

  pass-options-string:
    description: Options in the spelling of MLIR 20, left as they are.
    respell: false
    payload: *row_sum
    transform: |
      %fn = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %done = transform.apply_registered_pass "linalg-fold-unit-extent-dims" to %fn {options = "use-rank-reducing-slices=true"}
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      ">=24": [{at: apply_registered_pass, error: "inherent attribute 'options' cannot be parsed from attr-dict"}]
      ">=21": [{at: apply_registered_pass, error: "attribute 'options' failed to satisfy constraint"}]
      else: []
    check: |
      CHECK: tensor.extract_slice {{.*}} to tensor<4xf32>
    execute: true

  unit-dims-on-generic:
    description: A pass can only run on an op that is isolated from above.
    payload: *row_sum
    transform: |
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %done = transform.apply_registered_pass "linalg-fold-unit-extent-dims" to %op : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - {at: linalg.generic, error: "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"}
      - {at: apply_registered_pass, error: pass pipeline failed}

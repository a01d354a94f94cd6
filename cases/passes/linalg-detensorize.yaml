description: Turns Linalg ops on tensors of rank 0 into scalar ops, where they decide a branch.
respell: true
requires: pass:linalg-detensorize
cases:
  # As a pipeline

  on-functions:
    description: The gpu.func is another op, and is left alone.
    payload: &host-and-device |
      func.func @host(%a: tensor<i32>, %b: tensor<i32>, %out: tensor<i32>, %yes: i32, %no: i32) -> i32 {
        %difference = linalg.generic {
            indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
            ins(%a, %b : tensor<i32>, tensor<i32>) outs(%out : tensor<i32>) {
        ^bb0(%x: i32, %y: i32, %unused: i32):
          %d = arith.subi %x, %y : i32
          linalg.yield %d : i32
        } -> tensor<i32>
        %scalar = tensor.extract %difference[] : tensor<i32>
        %condition = arith.cmpi slt, %scalar, %yes : i32
        cf.cond_br %condition, ^done(%yes : i32), ^done(%no : i32)
      ^done(%r: i32):
        return %r : i32
      }
      gpu.module @kernels {
        gpu.func @device(%a: tensor<i32>, %b: tensor<i32>, %out: tensor<i32>, %yes: i32, %no: i32) -> i32 {
          %difference = linalg.generic {
              indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
              ins(%a, %b : tensor<i32>, tensor<i32>) outs(%out : tensor<i32>) {
          ^bb0(%x: i32, %y: i32, %unused: i32):
            %d = arith.subi %x, %y : i32
            linalg.yield %d : i32
          } -> tensor<i32>
          %scalar = tensor.extract %difference[] : tensor<i32>
          %condition = arith.cmpi slt, %scalar, %yes : i32
          cf.cond_br %condition, ^done(%yes : i32), ^done(%no : i32)
        ^done(%r: i32):
          gpu.return %r : i32
        }
      }
    pipeline: func.func(linalg-detensorize)
    check: &host-only |
      CHECK-LABEL: @host(
      CHECK-NOT: linalg.generic
      CHECK: %[[DIFFERENCE:.+]] = {{.*}}subi
      CHECK-NEXT: cmpi slt, %[[DIFFERENCE]]
      CHECK-LABEL: @device(
      CHECK: linalg.generic

  on-the-module:
    payload: *host-and-device
    pipeline: builtin.module(linalg-detensorize)
    diagnostics:
      detensorize-on-functions-only: [{error: unable to schedule pass}]
      linalg-passes-on-any-op: []
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 1}]
    check: |
      CHECK-LABEL: @host(
      CHECK-NOT: linalg.generic
      CHECK: %[[DIFFERENCE:.+]] = {{.*}}subi
      CHECK-NEXT: cmpi slt, %[[DIFFERENCE]]
      CHECK-LABEL: @device(
      CHECK-NOT: linalg.generic
      CHECK: %[[DIFFERENCE:.+]] = {{.*}}subi
      CHECK-NEXT: cmpi slt, %[[DIFFERENCE]]

  on-gpu-functions:
    payload: *host-and-device
    pipeline: gpu.module(gpu.func(linalg-detensorize))
    diagnostics:
      linalg-passes-on-any-op: []
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 3}]
    check: &device-only |
      CHECK-LABEL: @host(
      CHECK: linalg.generic
      CHECK-LABEL: @device(
      CHECK-NOT: linalg.generic
      CHECK: %[[DIFFERENCE:.+]] = {{.*}}subi
      CHECK-NEXT: cmpi slt, %[[DIFFERENCE]]

  keeps-the-numbers:
    payload: &host |
      func.func @host(%a: tensor<i32>, %b: tensor<i32>, %out: tensor<i32>, %yes: i32, %no: i32) -> i32 {
        %difference = linalg.generic {
            indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
            ins(%a, %b : tensor<i32>, tensor<i32>) outs(%out : tensor<i32>) {
        ^bb0(%x: i32, %y: i32, %unused: i32):
          %d = arith.subi %x, %y : i32
          linalg.yield %d : i32
        } -> tensor<i32>
        %scalar = tensor.extract %difference[] : tensor<i32>
        %condition = arith.cmpi slt, %scalar, %yes : i32
        cf.cond_br %condition, ^done(%yes : i32), ^done(%no : i32)
      ^done(%r: i32):
        return %r : i32
      }
    pipeline: func.func(linalg-detensorize)
    check: |
      CHECK-NOT: linalg.generic
      CHECK: %[[DIFFERENCE:.+]] = {{.*}}subi
      CHECK-NEXT: cmpi slt, %[[DIFFERENCE]]
    execute:
      func-dialect: true
      else: false

  # Through transform.apply_registered_pass

  applied-to-a-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-detensorize" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *host-only

  applied-to-the-module:
    payload: *host-and-device
    transform: |
      %after = transform.apply_registered_pass "linalg-detensorize" to %root
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - error: trying to schedule
      - at: transform.apply_registered_pass
        error: pass pipeline failed

  applied-to-a-gpu-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["gpu.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-detensorize" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *device-only

  # Options

  leaves-ops-that-feed-no-branch:
    payload: &straight |
      func.func @f(%a: tensor<f32>, %out: tensor<f32>) -> tensor<f32> {
        %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
            ins(%a : tensor<f32>) outs(%out : tensor<f32>) {
        ^bb0(%x: f32, %unused: f32):
          %square = arith.mulf %x, %x : f32
          linalg.yield %square : f32
        } -> tensor<f32>
        return %r : tensor<f32>
      }
    pipeline: func.func(linalg-detensorize)
    unchanged: true

  aggressive-mode-takes-them-too:
    payload: *straight
    pipeline: func.func(linalg-detensorize{aggressive-mode})
    check: &scalar |
      CHECK: %[[X:.+]] = tensor.extract %arg0[]
      CHECK-NOT: linalg.generic
      CHECK: %[[SQUARE:.+]] = {{.*}}mulf %[[X]], %[[X]]
      CHECK: tensor.from_elements %[[SQUARE]]
    execute:
      func-dialect: true
      else: false

  applied-in-aggressive-mode:
    payload: *straight
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-detensorize" with options = {"aggressive-mode" = true} to %f
          : (!transform.any_op) -> !transform.any_op
    check: *scalar

description: Drops dimensions of extent 1 from Linalg ops.
respell: true
cases:
  # As a pipeline

  on-functions:
    description: The gpu.func is another op, and is left alone.
    payload: &host-and-device |
      func.func @host(%a: tensor<1x5xf32>, %out: tensor<1x5xf32>) -> tensor<1x5xf32> {
        %r = linalg.generic {
            indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
            iterator_types = ["parallel", "parallel"]}
            ins(%a : tensor<1x5xf32>) outs(%out : tensor<1x5xf32>) {
        ^bb0(%x: f32, %y: f32):
          %product = arith.mulf %x, %y : f32
          linalg.yield %product : f32
        } -> tensor<1x5xf32>
        return %r : tensor<1x5xf32>
      }
      gpu.module @kernels {
        gpu.func @device(%a: tensor<1x5xf32>, %out: tensor<1x5xf32>) -> tensor<1x5xf32> {
          %r = linalg.generic {
              indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
              iterator_types = ["parallel", "parallel"]}
              ins(%a : tensor<1x5xf32>) outs(%out : tensor<1x5xf32>) {
          ^bb0(%x: f32, %y: f32):
            %product = arith.mulf %x, %y : f32
            linalg.yield %product : f32
          } -> tensor<1x5xf32>
          gpu.return %r : tensor<1x5xf32>
        }
      }
    pipeline: func.func(linalg-fold-unit-extent-dims)
    check: &host-only |
      CHECK-LABEL: @host(
      CHECK: collapse_shape {{.*}} tensor<1x5xf32> into tensor<5xf32>
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: expand_shape {{.*}} tensor<5xf32> into tensor<1x5xf32>
      CHECK-LABEL: @device(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]}

  on-the-module:
    payload: *host-and-device
    pipeline: builtin.module(linalg-fold-unit-extent-dims)
    diagnostics:
      linalg-passes-on-any-op: []
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 1}]
    check: &both |
      CHECK-LABEL: @host(
      CHECK: collapse_shape {{.*}} tensor<1x5xf32> into tensor<5xf32>
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: expand_shape {{.*}} tensor<5xf32> into tensor<1x5xf32>
      CHECK-LABEL: @device(
      CHECK: collapse_shape {{.*}} tensor<1x5xf32> into tensor<5xf32>
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: expand_shape {{.*}} tensor<5xf32> into tensor<1x5xf32>

  on-gpu-functions:
    payload: *host-and-device
    pipeline: gpu.module(gpu.func(linalg-fold-unit-extent-dims))
    diagnostics:
      linalg-passes-on-any-op: []
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 3}]
    check: &device-only |
      CHECK-LABEL: @host(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]}
      CHECK-LABEL: @device(
      CHECK: collapse_shape {{.*}} tensor<1x5xf32> into tensor<5xf32>
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: expand_shape {{.*}} tensor<5xf32> into tensor<1x5xf32>

  keeps-the-numbers:
    payload: &host |
      func.func @host(%a: tensor<1x5xf32>, %out: tensor<1x5xf32>) -> tensor<1x5xf32> {
        %r = linalg.generic {
            indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
            iterator_types = ["parallel", "parallel"]}
            ins(%a : tensor<1x5xf32>) outs(%out : tensor<1x5xf32>) {
        ^bb0(%x: f32, %y: f32):
          %product = arith.mulf %x, %y : f32
          linalg.yield %product : f32
        } -> tensor<1x5xf32>
        return %r : tensor<1x5xf32>
      }
    pipeline: func.func(linalg-fold-unit-extent-dims)
    check: |
      CHECK: collapse_shape {{.*}} tensor<1x5xf32> into tensor<5xf32>
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: expand_shape {{.*}} tensor<5xf32> into tensor<1x5xf32>
    execute:
      ">=19, not iree-20240226.813": true
      else: false

  # Through transform.apply_registered_pass

  applied-to-a-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-fold-unit-extent-dims" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *host-only

  applied-to-the-module:
    payload: *host-and-device
    transform: |
      %after = transform.apply_registered_pass "linalg-fold-unit-extent-dims" to %root
          : (!transform.any_op) -> !transform.any_op
    check: *both

  applied-to-a-gpu-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["gpu.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-fold-unit-extent-dims" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *device-only

  # Options

  applied-with-slices-for-reshapes:
    payload: *host
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-fold-unit-extent-dims" with options = {"use-rank-reducing-slices" = true} to %f
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: tensor.extract_slice %arg0{{.*}} tensor<1x5xf32> to tensor<5xf32>
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]}
      CHECK: tensor.insert_slice {{.*}} tensor<5xf32> into tensor<1x5xf32>
    execute: true

description: Turns elementwise ops on tensors into linalg.generic.
respell: true
cases:
  # As a pipeline

  on-functions:
    description: The gpu.func is another op, and is left alone.
    payload: &host-and-device |
      func.func @host(%a: tensor<3x4xf32>, %b: tensor<3x4xf32>) -> tensor<3x4xf32> {
        %r = arith.subf %a, %b : tensor<3x4xf32>
        return %r : tensor<3x4xf32>
      }
      gpu.module @kernels {
        gpu.func @device(%a: tensor<3x4xf32>, %b: tensor<3x4xf32>) -> tensor<3x4xf32> {
          %r = arith.subf %a, %b : tensor<3x4xf32>
          gpu.return %r : tensor<3x4xf32>
        }
      }
    pipeline: func.func(convert-elementwise-to-linalg)
    check: &host-only |
      CHECK-LABEL: @host(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 :
      CHECK: subf {{.*}} : f32
      CHECK-LABEL: @device(
      CHECK: subf %arg0, %arg1 : tensor<3x4xf32>

  on-the-module:
    payload: *host-and-device
    pipeline: builtin.module(convert-elementwise-to-linalg)
    diagnostics:
      linalg-passes-on-any-op: []
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 1}]
    check: &both |
      CHECK-LABEL: @host(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 :
      CHECK: subf {{.*}} : f32
      CHECK-LABEL: @device(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 :
      CHECK: subf {{.*}} : f32

  on-gpu-functions:
    payload: *host-and-device
    pipeline: gpu.module(gpu.func(convert-elementwise-to-linalg))
    diagnostics:
      linalg-passes-on-any-op: []
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 3}]
    check: &device-only |
      CHECK-LABEL: @host(
      CHECK: subf %arg0, %arg1 : tensor<3x4xf32>
      CHECK-LABEL: @device(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 :
      CHECK: subf {{.*}} : f32

  keeps-the-numbers:
    payload: &host |
      func.func @host(%a: tensor<3x4xf32>, %b: tensor<3x4xf32>) -> tensor<3x4xf32> {
        %r = arith.subf %a, %b : tensor<3x4xf32>
        return %r : tensor<3x4xf32>
      }
    pipeline: func.func(convert-elementwise-to-linalg)
    check: |
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 :
      CHECK: subf {{.*}} : f32
    execute:
      func-dialect: true
      else: false

  # Through transform.apply_registered_pass

  applied-to-a-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "convert-elementwise-to-linalg" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *host-only

  applied-to-the-module:
    payload: *host-and-device
    transform: |
      %after = transform.apply_registered_pass "convert-elementwise-to-linalg" to %root
          : (!transform.any_op) -> !transform.any_op
    check: *both

  applied-to-a-gpu-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["gpu.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "convert-elementwise-to-linalg" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *device-only

  # What it leaves

  leaves-scalars-and-vectors:
    payload: |
      func.func @f(%x: f32, %v: vector<4xf32>) -> (f32, vector<4xf32>) {
        %r = arith.addf %x, %x : f32
        %s = arith.addf %v, %v : vector<4xf32>
        return %r, %s : f32, vector<4xf32>
      }
    pipeline: func.func(convert-elementwise-to-linalg)
    unchanged: true

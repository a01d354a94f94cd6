description: Turns named Linalg ops into linalg.generic.
respell: true
cases:
  # As a pipeline

  on-functions:
    description: The gpu.func is another op, and is left alone.
    payload: &host-and-device |
      func.func @host(%a: memref<3x5xf32>, %b: memref<5x4xf32>, %c: memref<3x4xf32>) {
        linalg.matmul ins(%a, %b : memref<3x5xf32>, memref<5x4xf32>) outs(%c : memref<3x4xf32>)
        return
      }
      gpu.module @kernels {
        gpu.func @device(%a: memref<3x5xf32>, %b: memref<5x4xf32>, %c: memref<3x4xf32>) {
          linalg.matmul ins(%a, %b : memref<3x5xf32>, memref<5x4xf32>) outs(%c : memref<3x4xf32>)
          gpu.return
        }
      }
    pipeline: func.func(linalg-generalize-named-ops)
    check: &host-only |
      CHECK-LABEL: @host(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel", "reduction"]}
      CHECK: mulf
      CHECK: addf
      CHECK-LABEL: @device(
      CHECK: linalg.matmul

  on-the-module:
    payload: *host-and-device
    pipeline: builtin.module(linalg-generalize-named-ops)
    diagnostics:
      generalize-on-any-op: []
      16: [{error: "restricted to 'func.func'"}]
      func-dialect: [{error: "restricted to 'func.func'"}, {error: failed to add, count: 1}]
      builtin-func-prefix: [{error: "restricted to 'builtin.func'"}, {error: failed to add, count: 1}]
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 1}]
    check: &both |
      CHECK-LABEL: @host(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel", "reduction"]}
      CHECK: mulf
      CHECK: addf
      CHECK-LABEL: @device(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel", "reduction"]}
      CHECK: mulf
      CHECK: addf

  on-gpu-functions:
    payload: *host-and-device
    pipeline: gpu.module(gpu.func(linalg-generalize-named-ops))
    diagnostics:
      generalize-on-any-op: []
      16: [{error: "restricted to 'func.func'"}]
      func-dialect: [{error: "restricted to 'func.func'"}, {error: failed to add, count: 3}]
      builtin-func-prefix: [{error: "restricted to 'builtin.func'"}, {error: failed to add, count: 3}]
      else: [{error: "restricted to 'func'"}, {error: failed to add, count: 3}]
    check: &device-only |
      CHECK-LABEL: @host(
      CHECK: linalg.matmul
      CHECK-LABEL: @device(
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel", "reduction"]}
      CHECK: mulf
      CHECK: addf

  keeps-the-numbers:
    payload: &host |
      func.func @host(%a: memref<3x5xf32>, %b: memref<5x4xf32>, %c: memref<3x4xf32>) {
        linalg.matmul ins(%a, %b : memref<3x5xf32>, memref<5x4xf32>) outs(%c : memref<3x4xf32>)
        return
      }
    pipeline: func.func(linalg-generalize-named-ops)
    check: |
      CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel", "reduction"]}
      CHECK: mulf
      CHECK: addf
    execute:
      func-dialect: true
      else: false

  # Through transform.apply_registered_pass

  applied-to-a-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-generalize-named-ops" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *host-only

  applied-to-the-module:
    payload: *host-and-device
    transform: |
      %after = transform.apply_registered_pass "linalg-generalize-named-ops" to %root
          : (!transform.any_op) -> !transform.any_op
    check: *both

  applied-to-a-gpu-function:
    payload: *host-and-device
    transform: |
      %f = transform.structured.match ops{["gpu.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %after = transform.apply_registered_pass "linalg-generalize-named-ops" to %f
          : (!transform.any_op) -> !transform.any_op
    check: *device-only

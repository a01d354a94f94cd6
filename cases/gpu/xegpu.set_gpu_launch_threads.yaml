description: Sets the number of threads of a GPU launch.
respell: true
requires: transform.xegpu.set_gpu_launch_threads
cases:
  replaces-the-block-size:
    payload: |
      func.func @f() {
        %c1 = arith.constant 1 : index
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                   threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
          gpu.terminator
        }
        return
      }
    transform: |
      %launch = transform.structured.match ops{["gpu.launch"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.xegpu.set_gpu_launch_threads %launch threads = [8, 4, 2] : !transform.any_op
    check: |
      CHECK-DAG: %[[C8:[a-z0-9_]+]] = arith.constant 8 : index
      CHECK-DAG: %[[C4:[a-z0-9_]+]] = arith.constant 4 : index
      CHECK-DAG: %[[C2:[a-z0-9_]+]] = arith.constant 2 : index
      CHECK: threads({{.*}}) in (%{{[^ ]+}} = %[[C8]], %{{[^ ]+}} = %[[C4]], %{{[^ ]+}} = %[[C2]])

description: Maps the scf.forall loops in a GPU launch to its threads.
respell: true
cases:
  guards-the-surplus-threads-and-synchronizes:
    payload: &payload |
      func.func @f(%m: memref<3x5xf32>, %x: f32) {
        %c1 = arith.constant 1 : index
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                   threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
          scf.forall (%i, %j) in (3, 5) {
            memref.store %x, %m[%i, %j] : memref<3x5xf32>
          } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
          gpu.terminator
        }
        return
      }
    transform: |
      %launch = transform.structured.match ops{["gpu.launch"]} in %root : (!transform.any_op) -> !transform.any_op
      %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [8, 3, 1]
          : (!transform.any_op) -> !transform.any_op
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        launch = structured.MatchOp.match_op_names(root, ["gpu.launch"])
        gpu.MapNestedForallToThreads(launch.result, block_dims=[8, 3, 1])
    check: |
      CHECK: %[[C8:[a-z0-9_]+]] = arith.constant 8 : index
      CHECK-NEXT: %[[C3:[a-z0-9_]+]] = arith.constant 3 : index
      CHECK-NEXT: %[[C1:[a-z0-9_]+]] = arith.constant 1 : index
      CHECK: threads({{.*}}) in (%{{[^ ]+}} = %[[C8]], %{{[^ ]+}} = %[[C3]], %{{[^ ]+}} = %[[C1]])
      CHECK-DAG: %[[X:[a-z0-9_]+]] = gpu.thread_id x
      CHECK-DAG: %[[Y:[a-z0-9_]+]] = gpu.thread_id y
      CHECK-DAG: %[[C5:[a-z0-9_]+]] = arith.constant 5 : index
      CHECK: arith.cmpi ult, %[[X]], %[[C5]]
      CHECK: scf.if
      CHECK-NEXT: memref.store %arg1, %arg0[%[[Y]], %[[X]]]
      CHECK: gpu.barrier

  omits-the-barrier-on-request:
    payload: *payload
    transform: |
      %launch = transform.structured.match ops{["gpu.launch"]} in %root : (!transform.any_op) -> !transform.any_op
      %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [5, 3, 1] sync_after_distribute = false
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[C5:[a-z0-9_]+]] = arith.constant 5 : index
      CHECK-NEXT: %[[C3:[a-z0-9_]+]] = arith.constant 3 : index
      CHECK-NEXT: %[[C1:[a-z0-9_]+]] = arith.constant 1 : index
      CHECK: threads({{.*}}) in (%{{[^ ]+}} = %[[C5]], %{{[^ ]+}} = %[[C3]], %{{[^ ]+}} = %[[C1]])
      CHECK-NOT: scf.
      CHECK: memref.store
      CHECK-NEXT: gpu.terminator

  refuses-too-few-threads:
    payload: *payload
    transform: |
      %launch = transform.structured.match ops{["gpu.launch"]} in %root : (!transform.any_op) -> !transform.any_op
      %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 3, 1]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.gpu.map_nested_forall_to_threads
        error: the number of required parallel resources (blocks or threads) 15 overflows the number of available resources 12

  refuses-more-threads-than-a-gpu-has:
    payload: *payload
    transform: |
      %launch = transform.structured.match ops{["gpu.launch"]} in %root : (!transform.any_op) -> !transform.any_op
      %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [64, 32, 1]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.gpu.map_nested_forall_to_threads
        error: block_dims = (64, 32, 1). It is larger than the limits

  refuses-a-target-that-is-no-launch:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %mapped = transform.gpu.map_nested_forall_to_threads %f block_dims = [] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.gpu.map_nested_forall_to_threads
        error: Given target is not a gpu.launch

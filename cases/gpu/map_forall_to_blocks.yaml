description: Maps the top scf.forall to the blocks of a GPU launch.
respell: true
cases:
  creates-a-launch-of-the-loops-size:
    payload: &payload |
      func.func @f(%m: memref<3x5xf32>, %x: f32) {
        scf.forall (%i, %j) in (3, 5) {
          memref.store %x, %m[%i, %j] : memref<3x5xf32>
        } {mapping = [#gpu.block<y>, #gpu.block<x>]}
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    python:
      iree-*: null  # IREE does not ship this module of builders
      else: |
        f = structured.MatchOp.match_op_names(root, ["func.func"])
        gpu.MapForallToBlocks(f, generate_gpu_launch=True)
    check: |
      CHECK-DAG: %[[C3:[a-z0-9_]+]] = arith.constant 3 : index
      CHECK-DAG: %[[C5:[a-z0-9_]+]] = arith.constant 5 : index
      CHECK: gpu.launch blocks({{.*}}) in (%{{[^ ]+}} = %[[C5]], %{{[^ ]+}} = %[[C3]],
      CHECK-DAG: %[[X:[a-z0-9_]+]] = gpu.block_id x
      CHECK-DAG: %[[Y:[a-z0-9_]+]] = gpu.block_id y
      CHECK-NOT: scf.forall
      CHECK: memref.store %arg1, %arg0[%[[Y]], %[[X]]]

  refuses-a-target-that-is-no-launch:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %launch = transform.gpu.map_forall_to_blocks %f : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.gpu.map_forall_to_blocks
        error: Given target is not gpu.launch, set `generate_gpu_launch` attribute

  refuses-a-grid-of-two-dimensions:
    payload: *payload
    transform: |
      %launch = transform.gpu.map_forall_to_blocks %root grid_dims = [5, 3] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.gpu.map_forall_to_blocks
        error: transform requires empty or size-3 grid_dims

  refuses-a-loop-without-a-mapping:
    payload: |
      func.func @f(%m: memref<3xf32>, %x: f32) {
        scf.forall (%i) in (3) {
          memref.store %x, %m[%i] : memref<3xf32>
        }
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.gpu.map_forall_to_blocks
        error: scf.forall op requires a mapping attribute

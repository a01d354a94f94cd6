description: Spreads a copy or a pad over GPU threads, in the widest vectors that fit.
respell: true
cases:
  gives-each-thread-a-full-vector:
    payload: &copy |
      func.func @copy(%from: tensor<8x16xf32>, %to: tensor<8x16xf32>) -> tensor<8x16xf32> {
        %r = linalg.copy ins(%from : tensor<8x16xf32>) outs(%to : tensor<8x16xf32>) -> tensor<8x16xf32>
        return %r : tensor<8x16xf32>
      }
    transform: |
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      %forall, %tile = transform.structured.gpu.map_copy_to_threads %copy total_num_threads = 32 desired_bit_alignment = 128
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    python: |
      copy = structured.MatchOp.match_op_names(root, ["linalg.copy"])
      structured.MapCopyToThreadsOp(copy, total_num_threads=32, desired_bit_alignment=128)
    check: |
      CHECK: scf.forall {{.*}} in (8, 4)
      CHECK: linalg.copy {{.*}} -> tensor<1x4xf32>
      CHECK: mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]
    execute: true

  narrows-the-vectors-to-the-alignment:
    payload: *copy
    transform: |
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      %forall, %tile = transform.structured.gpu.map_copy_to_threads %copy total_num_threads = 32 desired_bit_alignment = 64
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %tile "tile" : !transform.any_op
    check: |
      CHECK: scf.forall {{.*}} in (4, 8)
      CHECK: linalg.copy {tile} {{.*}} -> tensor<2x2xf32>
    execute: true

  spreads-a-pad:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %forall, %tile = transform.structured.gpu.map_copy_to_threads %pad total_num_threads = 12 desired_bit_alignment = 128
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall {{.*}} in (6, 2)
      CHECK: tensor.pad
      CHECK: tensor.parallel_insert_slice {{.*}} [1, 4] [1, 1]
    execute: true

  refuses-too-few-threads:
    payload: *copy
    transform: |
      %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
      %forall, %tile = transform.structured.gpu.map_copy_to_threads %copy total_num_threads = 3 desired_bit_alignment = 128
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: map_copy_to_threads
        error: too few threads to map copy op to threads on the most minor dimension

  refuses-another-op:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %forall, %tile = transform.structured.gpu.map_copy_to_threads %matmul total_num_threads = 32 desired_bit_alignment = 128
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: map_copy_to_threads
        error: only linalg.copy and tensor.pad target ops are supported

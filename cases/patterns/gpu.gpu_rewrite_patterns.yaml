description: Rewrites global ids, wide shuffles and all-reduce with simpler GPU ops.
respell: true
cases:
  computes-a-global-id:
    payload: |
      func.func @f() -> index {
        %id = gpu.global_id y
        return %id : index
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.gpu.gpu_rewrite_patterns
      } : !transform.any_op
    check:
      global-id-uses-arith: |
        CHECK-DAG: %[[BLOCK:[a-z0-9_]+]] = gpu.block_id y
        CHECK-DAG: %[[SIZE:[a-z0-9_]+]] = gpu.block_dim y
        CHECK-DAG: %[[THREAD:[a-z0-9_]+]] = gpu.thread_id y
        CHECK-DAG: %[[START:[a-z0-9_]+]] = arith.muli %[[BLOCK]], %[[SIZE]]
        CHECK: arith.addi %[[THREAD]], %[[START]]
      else: |
        CHECK-DAG: %[[BLOCK:[a-z0-9_]+]] = gpu.block_id y
        CHECK-DAG: %[[SIZE:[a-z0-9_]+]] = gpu.block_dim y
        CHECK-DAG: %[[THREAD:[a-z0-9_]+]] = gpu.thread_id y
        CHECK-DAG: %[[START:[a-z0-9_]+]] = index.mul %[[BLOCK]], %[[SIZE]]
        CHECK: index.add %[[THREAD]], %[[START]]

  shuffles-a-wide-value-in-halves:
    payload: |
      func.func @f(%x: i64, %offset: i32, %width: i32) -> i64 {
        %r, %valid = gpu.shuffle xor %x, %offset, %width : i64
        return %r : i64
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.gpu.gpu_rewrite_patterns
      } : !transform.any_op
    check: |
      CHECK-COUNT-2: gpu.shuffle xor %{{[^ ]+}}, %arg1, %arg2 : i32
      CHECK: arith.ori

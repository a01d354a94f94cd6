description: Vectorizes every Linalg op in an isolated op, and tidies the result.
respell: true
cases:
  turns-a-matmul-into-a-contraction:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: &plain |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %vectorized = transform.structured.vectorize_children_and_apply_patterns %func
          : (!transform.any_op) -> !transform.any_op
    python: |
      structured.VectorizeChildrenAndApplyPatternsOp(structured.MatchOp.match_op_names(root, ["func.func"]))
    check: |
      CHECK: %[[R:.+]] = vector.contract {{.*}} : vector<5x7xf32>, vector<7x6xf32> into vector<5x6xf32>
      CHECK: vector.transfer_write %[[R]], %arg2
    execute: true

  keeps-the-reduction-on-request:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %vectorized = transform.structured.vectorize_children_and_apply_patterns %func
          {disable_multi_reduction_to_contract_patterns} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: vector.broadcast
      CHECK: vector.multi_reduction <add>, {{.*}} : vector<5x6x7xf32> to vector<5x6xf32>
      CHECK-NOT: vector.contract
    execute: true

  keeps-permutation-maps-on-request:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %vectorized = transform.structured.vectorize_children_and_apply_patterns %func
          {disable_transfer_permutation_map_lowering_patterns} : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: vector.transfer_read %arg0{{.*}} permutation_map = {{.*}} vector<5x6x7xf32>
      CHECK: vector.contract
    execute: true

  vectorizes-a-pad-on-request:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %vectorized = transform.structured.vectorize_children_and_apply_patterns %func {vectorize_padding}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK-NOT: tensor.pad
      CHECK: vector.broadcast %arg1 : f32 to vector<6x8xf32>
      CHECK: vector.transfer_write {{.*}} : vector<3x5xf32>, tensor<6x8xf32>
    execute: true

  leaves-a-dynamic-op-without-complaint:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: *plain
    unchanged: true
    check: "CHECK: linalg.matmul"

  refuses-a-target-that-is-not-isolated:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %vectorized = transform.structured.vectorize_children_and_apply_patterns %matmul
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.vectorize_children_and_apply_patterns
        error: requires isolated-from-above targets

  flattens-a-depthwise-convolution-on-request:
    payload: |
      func.func @conv(%in: tensor<1x6x3xf32>, %filter: tensor<2x3xf32>, %out: tensor<1x5x3xf32>) -> tensor<1x5x3xf32> {
        %r = linalg.depthwise_conv_1d_nwc_wc {strides = dense<1> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
            ins(%in, %filter : tensor<1x6x3xf32>, tensor<2x3xf32>) outs(%out : tensor<1x5x3xf32>) -> tensor<1x5x3xf32>
        return %r : tensor<1x5x3xf32>
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %vectorized = transform.structured.vectorize_children_and_apply_patterns %func {flatten_1d_depthwise_conv}
          : (!transform.any_op) -> !transform.any_op
    check: "CHECK: vector.shape_cast {{.*}} : vector<1x5x3xf32> to vector<1x15xf32>"
    execute: true

description: Rewrites an aggregate op as the simpler ops that it stands for.
respell: true
cases:
  spells-out-a-softmax:
    payload: |
      func.func @softmax(%t: tensor<3x5xf32>, %out: tensor<3x5xf32>) -> tensor<3x5xf32> {
        %r = linalg.softmax dimension(1) ins(%t : tensor<3x5xf32>) outs(%out : tensor<3x5xf32>) -> tensor<3x5xf32>
        return %r : tensor<3x5xf32>
      }
    transform: |
      %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.decompose_interface %softmax : (!transform.any_op) -> !transform.any_op
      transform.annotate %parts "last" : !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} ["parallel", "reduction"]
      CHECK: arith.max
      CHECK: arith.subf
      CHECK: math.exp
      CHECK: linalg.generic {{.*}} ["parallel", "reduction"]
      CHECK: arith.addf
      CHECK: linalg.generic {{.*}} {last}
      CHECK: arith.divf
    execute: true

  refuses-an-op-that-is-no-aggregate:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts = transform.structured.decompose_interface %matmul : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.decompose_interface
        error: failed to apply

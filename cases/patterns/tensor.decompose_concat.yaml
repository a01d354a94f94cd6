description: Rewrites tensor.concat as insertions into a new tensor.
respell: true
cases:
  inserts-each-operand-at-its-offset:
    payload: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) -> tensor<2x7xf32> {
        %r = tensor.concat dim(1) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
        return %r : tensor<2x7xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.decompose_concat
      } : !transform.any_op
    check: |
      CHECK: tensor.empty() : tensor<2x7xf32>
      CHECK: %[[FIRST:[a-z0-9_]+]] = tensor.insert_slice %arg0 into %{{[^ ]+}}[0, 0] [2, 3]
      CHECK: tensor.insert_slice %arg1 into %[[FIRST]][0, 3] [2, 4]
    execute: true

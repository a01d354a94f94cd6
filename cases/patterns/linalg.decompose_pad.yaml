description: Rewrites tensor.pad as a fill and an insertion.
respell: true
requires: transform.apply_patterns.linalg.decompose_pad
cases:
  fills-and-inserts:
    payload: |
      func.func @f(%t: tensor<2x3xf32>, %x: f32) -> tensor<4x7xf32> {
        %r = tensor.pad %t low[1, 0] high[1, 4] {
        ^bb0(%i: index, %j: index):
          tensor.yield %x : f32
        } : tensor<2x3xf32> to tensor<4x7xf32>
        return %r : tensor<4x7xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.decompose_pad
      } : !transform.any_op
    check: |
      CHECK: %[[FILLED:[a-z0-9_]+]] = linalg.fill ins(%arg1 : f32) {{.*}} -> tensor<4x7xf32>
      CHECK: tensor.insert_slice %arg0 into %[[FILLED]][1, 0] [2, 3]
    execute: true

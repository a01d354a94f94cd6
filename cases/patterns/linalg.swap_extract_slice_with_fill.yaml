description: Fills only the slice that is used.
respell: true
requires: transform.apply_patterns.linalg.swap_extract_slice_with_fill
cases:
  slices-before-the-fill:
    payload: |
      func.func @f(%t: tensor<9xf32>, %x: f32) -> tensor<4xf32> {
        %filled = linalg.fill ins(%x : f32) outs(%t : tensor<9xf32>) -> tensor<9xf32>
        %r = tensor.extract_slice %filled[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
        return %r : tensor<4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.swap_extract_slice_with_fill
      } : !transform.any_op
    check: |
      CHECK: %[[SLICE:[a-z0-9_]+]] = tensor.extract_slice %arg0[2] [4] [1]
      CHECK: linalg.fill ins(%arg1 : f32) outs(%[[SLICE]] :
    execute: true

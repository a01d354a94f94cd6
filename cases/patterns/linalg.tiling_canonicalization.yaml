description: Tidies the ops that tiling leaves.
respell: true
cases:
  makes-the-sizes-of-a-slice-static:
    payload: |
      func.func @f(%t: tensor<9xf32>) -> f32 {
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %c4 = arith.constant 4 : index
        %tile = tensor.extract_slice %t[%c2] [%c4] [1] : tensor<9xf32> to tensor<?xf32>
        %r = tensor.extract %tile[%c1] : tensor<?xf32>
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.tiling_canonicalization
      } : !transform.any_op
    check: |
      CHECK: tensor.extract_slice %arg0[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
    execute: true

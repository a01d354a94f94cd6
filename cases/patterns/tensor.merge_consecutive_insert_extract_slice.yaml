description: Merges a slice of a slice into one.
respell: true
cases:
  composes-offsets-and-strides:
    payload: |
      func.func @f(%t: tensor<20xf32>) -> tensor<3xf32> {
        %outer = tensor.extract_slice %t[1] [9] [2] : tensor<20xf32> to tensor<9xf32>
        %r = tensor.extract_slice %outer[2] [3] [3] : tensor<9xf32> to tensor<3xf32>
        return %r : tensor<3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
      } : !transform.any_op
    check: |
      CHECK: tensor.extract_slice %arg0[5] [3] [6]
      CHECK-NEXT: return
    execute: true

description: Moves a slice below the linalg.generic that reads it.
respell: true
requires: transform.apply_patterns.linalg.extract_slice_sinking
cases:
  computes-on-the-whole-tensor-and-slices-the-result:
    payload: |
      func.func @f(%t: tensor<8xf32>) -> tensor<5xf32> {
        %slice = tensor.extract_slice %t[2] [5] [1] : tensor<8xf32> to tensor<5xf32>
        %empty = tensor.empty() : tensor<5xf32>
        %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
            ins(%slice : tensor<5xf32>) outs(%empty : tensor<5xf32>) {
        ^bb0(%x: f32, %out: f32):
          %y = arith.negf %x : f32
          linalg.yield %y : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.extract_slice_sinking
      } : !transform.any_op
    check: |
      CHECK: %[[WHOLE:[a-z0-9_]+]] = linalg.generic {{.*}} ins(%arg0 : tensor<8xf32>)
      CHECK: tensor.extract_slice %[[WHOLE]][2] [5] [1]
    execute: true

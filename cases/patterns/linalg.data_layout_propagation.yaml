description: Moves packs up, and unpacks down, across other ops.
respell: true
requires: transform.apply_patterns.linalg.data_layout_propagation
cases:
  packs-before-an-elementwise-op:
    payload: |
      func.func @f(%t: tensor<8xf32>) -> tensor<2x4xf32> {
        %flat = tensor.empty() : tensor<8xf32>
        %minus = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
            ins(%t : tensor<8xf32>) outs(%flat : tensor<8xf32>) {
        ^bb0(%x: f32, %out: f32):
          %y = arith.negf %x : f32
          linalg.yield %y : f32
        } -> tensor<8xf32>
        %tiles = tensor.empty() : tensor<2x4xf32>
        %r = linalg.pack %minus inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
        return %r : tensor<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.data_layout_propagation
      } : !transform.any_op
    check: |
      CHECK: %[[PACKED:[a-z0-9_]+]] = linalg.pack %arg0
      CHECK: linalg.generic {{.*}} ins(%[[PACKED]] : tensor<2x4xf32>)
    execute: true

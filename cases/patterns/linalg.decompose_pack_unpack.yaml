description: Rewrites a pack or unpack of a single tile with simpler ops.
respell: true
requires: transform.apply_patterns.linalg.decompose_pack_unpack
cases:
  transposes-and-inserts-the-tile-of-a-pack:
    payload: |
      func.func @f(%t: tensor<2x3xf32>, %d: tensor<1x1x3x2xf32>) -> tensor<1x1x3x2xf32> {
        %r = linalg.pack %t inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %d : tensor<2x3xf32> -> tensor<1x1x3x2xf32>
        return %r : tensor<1x1x3x2xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.decompose_pack_unpack
      } : !transform.any_op
    check: |
      CHECK: %[[TILE:[a-z0-9_]+]] = linalg.transpose {{.*}} permutation = [1, 0]
      CHECK: tensor.insert_slice %[[TILE]] into %arg1[0, 0, 0, 0] [1, 1, 3, 2]
    execute: true

  extracts-and-transposes-the-tile-of-an-unpack:
    payload: |
      func.func @f(%t: tensor<1x1x3x2xf32>, %d: tensor<2x3xf32>) -> tensor<2x3xf32> {
        %r = linalg.unpack %t inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %d : tensor<1x1x3x2xf32> -> tensor<2x3xf32>
        return %r : tensor<2x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.decompose_pack_unpack
      } : !transform.any_op
    check: |
      CHECK: %[[TILE:[a-z0-9_]+]] = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 3, 2]
      CHECK: linalg.transpose ins(%[[TILE]] : {{.*}} permutation = [1, 0]
    execute: true

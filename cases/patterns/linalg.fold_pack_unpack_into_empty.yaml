description: Folds a pack or unpack of tensor.empty into its destination.
respell: true
requires: transform.apply_patterns.linalg.fold_pack_unpack_into_empty
cases:
  drops-the-pack-of-an-empty-tensor:
    payload: |
      func.func @f(%d: tensor<2x4xf32>) -> tensor<2x4xf32> {
        %empty = tensor.empty() : tensor<8xf32>
        %r = linalg.pack %empty inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
        return %r : tensor<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.fold_pack_unpack_into_empty
      } : !transform.any_op
    check: |
      CHECK: func.func @f
      CHECK-NEXT: return %arg0

description: Folds pads into packs, and slices into unpacks.
respell: true
cases:
  lets-the-pack-do-the-padding:
    payload: |
      func.func @f(%t: tensor<7xf32>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
        %zero = arith.constant 0.0 : f32
        %padded = tensor.pad %t low[0] high[1] {
        ^bb0(%i: index):
          tensor.yield %zero : f32
        } : tensor<7xf32> to tensor<8xf32>
        %r = linalg.pack %padded inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
        return %r : tensor<2x4xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.fold_into_pack_and_unpack
      } : !transform.any_op
    check: |
      CHECK-NOT: tensor.pad
      CHECK: linalg.pack %arg0 padding_value(
    execute: true

  lets-the-unpack-do-the-slicing:
    payload: |
      func.func @f(%t: tensor<2x4xf32>, %d: tensor<8xf32>) -> tensor<7xf32> {
        %whole = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x4xf32> -> tensor<8xf32>
        %r = tensor.extract_slice %whole[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
        return %r : tensor<7xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.fold_into_pack_and_unpack
      } : !transform.any_op
    check: |
      CHECK: linalg.unpack %arg0 {{.*}} : tensor<2x4xf32> -> tensor<7xf32>
      CHECK-NEXT: return
    execute: true

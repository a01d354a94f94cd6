description: Transposes the layout of a packed operand, and updates the op that computes on it.
respell: true
cases:
  swaps-the-dimensions-of-an-input:
    payload: &packed |
      #id = affine_map<(i, j, k, l) -> (i, j, k, l)>
      func.func @add(%a: tensor<8x15xf32>, %b: tensor<8x15xf32>) -> tensor<8x15xf32> {
        %empty = tensor.empty() : tensor<4x5x2x3xf32>
        %in = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %empty {input} : tensor<8x15xf32> -> tensor<4x5x2x3xf32>
        %out = linalg.pack %b inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %empty : tensor<8x15xf32> -> tensor<4x5x2x3xf32>
        %sum = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
            ins(%in : tensor<4x5x2x3xf32>) outs(%out : tensor<4x5x2x3xf32>) {
        ^bb0(%x: f32, %y: f32):
          %s = arith.addf %x, %y : f32
          linalg.yield %s : f32
        } -> tensor<4x5x2x3xf32>
        %r = linalg.unpack %sum inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %b : tensor<4x5x2x3xf32> -> tensor<8x15xf32>
        return %r : tensor<8x15xf32>
      }
    transform: |
      %pack = transform.structured.match attributes {input} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %compute, %new_pack, %no_unpack = transform.structured.pack_transpose %pack with_compute_op(%generic) outer_perm = [1, 0]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    check: |
      CHECK: affine_map<(d0, d1, d2, d3) -> (d1, d0, d2, d3)>
      CHECK: linalg.pack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3]
      CHECK: linalg.generic {{.*}} ins(%{{.+}} : tensor<5x4x2x3xf32>) outs(%{{.+}} : tensor<4x5x2x3xf32>)
    execute: true

  transposes-the-result-with-its-pack-and-unpack:
    payload: *packed
    transform: |
      %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %compute, %new_pack, %new_unpack = transform.structured.pack_transpose %unpack with_compute_op(%generic) inner_perm = [1, 0]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.annotate %new_pack "new_pack" : !transform.any_op
      transform.annotate %new_unpack "new_unpack" : !transform.any_op
    check: |
      CHECK: linalg.pack %arg1 {{.*}}inner_dims_pos = [1, 0] inner_tiles = [3, 2] {{.*}} {new_pack}
      CHECK: linalg.generic {{.*}} ins(%{{.+}} : tensor<4x5x2x3xf32>) outs(%{{.+}} : tensor<4x5x3x2xf32>)
      CHECK: linalg.unpack {{.*}} inner_dims_pos = [1, 0] inner_tiles = [3, 2] {{.*}} {new_unpack}
    execute: true

  refuses-a-permutation-of-the-wrong-rank:
    payload: *packed
    transform: |
      %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %compute, %new_pack, %new_unpack = transform.structured.pack_transpose %unpack with_compute_op(%generic) inner_perm = [2, 0, 1]
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pack_transpose
        error: invalid inner_perm

  needs-a-permutation:
    payload: *packed
    transform: |
      %compute, %new_pack, %new_unpack = transform.structured.pack_transpose %root with_compute_op(%root)
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.structured.pack_transpose
        error: at least one of "inner_perm" or "outer_perm" must be specified

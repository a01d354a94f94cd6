description: Tiles the data of a Linalg op, by packing its operands and unpacking its result.
respell: true
cases:
  packs-every-dimension:
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %matmul packed_sizes = [2, 3, 4] : (!transform.any_op) -> !transform.any_op
      transform.annotate %packed "packed" : !transform.any_op
    check: |
      CHECK: linalg.pack %arg0 {{.*}}inner_dims_pos = [0, 1] inner_tiles = [2, 4] {{.*}} -> tensor<2x3x2x4xf32>
      CHECK: linalg.pack %arg1 {{.*}}inner_dims_pos = [1, 0] inner_tiles = [3, 4] {{.*}} -> tensor<3x2x3x4xf32>
      CHECK: linalg.pack %arg2 {{.*}}inner_dims_pos = [0, 1] inner_tiles = [2, 3] {{.*}} -> tensor<2x2x2x3xf32>
      CHECK: %[[R:.+]] = linalg.generic
      CHECK-SAME: ["parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]
      CHECK-SAME: {packed}
      CHECK: linalg.unpack %[[R]] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %arg2
    execute: true

  skips-dimensions-of-size-zero:
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %matmul packed_sizes = [0, 3, 0] : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} ins(%arg0, %{{.+}} : tensor<4x12xf32>, tensor<12x2x3xf32>) outs(%{{.+}} : tensor<4x2x3xf32>)
      CHECK: linalg.unpack {{.*}} inner_dims_pos = [1] inner_tiles = [3]
    execute: true

  pads-partial-tiles-with-zero:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: |
      %sums = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %sums packed_sizes = [0, 4] : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[ZERO:.+]] = arith.constant 0.0
      CHECK: linalg.pack %arg0 padding_value(%[[ZERO]] : f32) inner_dims_pos = [1] inner_tiles = [4] {{.*}} -> tensor<3x2x4xf32>
      CHECK: ["parallel", "reduction", "reduction"]
    execute: true

  packs-a-dynamic-dimension:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %matmul packed_sizes = [4, 0, 0] : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: ceildiv 4
      CHECK: linalg.generic {{.*}} : tensor<?x7x4xf32>, tensor<7x6xf32>) outs(%{{.+}} : tensor<?x6x4xf32>)
      CHECK: linalg.unpack
    execute: true

  refuses-too-few-sizes:
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %matmul packed_sizes = [2] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.pack
        error: requires number of packed sizes match the number of loops (1 vs 3)

  refuses-a-convolved-dimension:
    payload: |
      func.func @conv(%in: tensor<6xf32>, %filter: tensor<3xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
        %r = linalg.conv_1d ins(%in, %filter : tensor<6xf32>, tensor<3xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
        return %r : tensor<4xf32>
      }
    transform: |
      %conv = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %conv packed_sizes = [2, 0] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.pack
        error: data tiling failed

  keeps-a-maximum-over-a-partial-tile:
    description: Whatever fills the rest of the last tile must not win.
    payload-file: ../payloads/row-maxima-3x5.mlir
    transform: |
      %maxima = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack %maxima packed_sizes = [0, 4] : (!transform.any_op) -> !transform.any_op
    check: "CHECK: linalg.pack %arg0 {{.*}} -> tensor<3x2x4xf32>"
    execute: true

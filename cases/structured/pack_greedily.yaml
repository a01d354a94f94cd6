description: Finds a matrix product inside a Linalg op, and packs its m, n and k.
respell: true
cases:
  packs-m-n-and-k:
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack_greedily %matmul matmul_packed_sizes = [2, 3, 4] matmul_inner_dims_order = [0, 1, 2]
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %packed "packed" : !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} ["parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]
      CHECK-SAME: tensor<2x3x2x4xf32>, tensor<3x2x3x4xf32>) outs(%{{.+}} : tensor<2x2x2x3xf32>)
      CHECK-SAME: {packed}
      CHECK: linalg.unpack
    execute: true

  orders-the-inner-dimensions:
    description: The list gives the places of m, n and k, so [1, 2, 0] puts k first.
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack_greedily %matmul matmul_packed_sizes = [2, 3, 4] matmul_inner_dims_order = [1, 2, 0]
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} ["reduction", "parallel", "parallel", "reduction", "parallel", "parallel"]
      CHECK-SAME: tensor<2x3x4x2xf32>, tensor<3x2x4x3xf32>) outs(%{{.+}} : tensor<2x2x2x3xf32>)
    execute: true

  pads-a-dimension-instead-of-tiling-it:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %packed = transform.structured.pack_greedily %matmul
          matmul_packed_sizes = [2, 3, 0] matmul_padded_sizes_next_multiple_of = [0, 0, 5] matmul_inner_dims_order = [0, 1, 2]
          : (!transform.any_op) -> !transform.any_op
    check: "CHECK: linalg.generic {{.*}} tensor<3x1x2x10xf32>, tensor<1x2x3x10xf32>) outs(%{{.+}} : tensor<3x2x2x3xf32>)"
    execute: true

  hands-back-an-op-without-a-product:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: |
      %sums = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %same = transform.structured.pack_greedily %sums matmul_packed_sizes = [2, 3, 4] matmul_inner_dims_order = [0, 1, 2]
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %same "result" : !transform.any_op
    check: |
      CHECK-NOT: linalg.pack
      CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<3x5xf32>) {{.*}} {result}

  refuses-an-order-that-is-no-permutation:
    payload-file: ../payloads/matmul-4x12x6.mlir
    transform: |
      %packed = transform.structured.pack_greedily %root matmul_packed_sizes = [2, 3, 4] matmul_inner_dims_order = [0, 0, 0]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.pack_greedily
        error: is not a valid permutation

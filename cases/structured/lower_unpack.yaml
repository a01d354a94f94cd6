description: Rewrites an unpack as a transpose, a collapse_shape and a slice.
respell: true
cases:
  transposes-collapses-and-cuts:
    payload: |
      func.func @unpack(%t: tensor<4x5x2x3xf32>, %out: tensor<7x15xf32>) -> tensor<7x15xf32> {
        %r = linalg.unpack %t inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %out : tensor<4x5x2x3xf32> -> tensor<7x15xf32>
        return %r : tensor<7x15xf32>
      }
    transform: &lower |
      %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
      %empty, %transpose, %collapse, %slice = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">)
          -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
              !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    check: |
      CHECK: %[[T:.+]] = linalg.transpose ins(%arg0 : {{.*}} tensor<4x2x5x3xf32>) permutation = [0, 2, 1, 3]
      CHECK: %[[FLAT:.+]] = tensor.collapse_shape %[[T]] {{.*}} into tensor<8x15xf32>
      CHECK: %[[CUT:.+]] = tensor.extract_slice %[[FLAT]][0, 0] [7, 15] [1, 1]
      CHECK: linalg.copy ins(%[[CUT]] : tensor<7x15xf32>) outs(%arg1 :
    execute: true

  undoes-the-outer-permutation:
    payload: |
      func.func @unpack(%t: tensor<5x4x3x2xf32>, %out: tensor<8x15xf32>) -> tensor<8x15xf32> {
        %r = linalg.unpack %t outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %out
            : tensor<5x4x3x2xf32> -> tensor<8x15xf32>
        return %r : tensor<8x15xf32>
      }
    transform: *lower
    diagnostics:
      iree-20240226.813: [{error: cannot lower to transpose + collapse + extract}]
      else: []
    check: "CHECK: linalg.transpose {{.*}} tensor<4x2x5x3xf32>) permutation = [1, 3, 0, 2]"
    execute: true

  slices-a-single-tile-without-a-transpose:
    payload: &single |
      func.func @unpack(%t: tensor<1x1x4x8xf32>, %out: tensor<3x5xf32>) -> tensor<3x5xf32> {
        %r = linalg.unpack %t inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %out : tensor<1x1x4x8xf32> -> tensor<3x5xf32>
        return %r : tensor<3x5xf32>
      }
    transform: *lower
    check: |
      CHECK-NOT: linalg.transpose
      CHECK: tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 3, 5]
    execute: true

  transposes-a-single-tile-on-request:
    payload: *single
    transform: |
      %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
      %lowered:4 = transform.structured.lower_unpack %unpack {lowerUnpadLikeWithExtractSlice = false}
          : (!transform.op<"linalg.unpack">)
          -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
              !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    ignored:
      "<20": [lowerUnpadLikeWithExtractSlice]
      else: null
    check:
      "<20": |
        CHECK-NOT: linalg.transpose
        CHECK: tensor.extract_slice
      else: |
        CHECK: linalg.transpose {{.*}} tensor<1x4x1x8xf32>) permutation = [0, 2, 1, 3]
        CHECK: tensor.collapse_shape
    execute: true

description: Rewrites a pack as a pad, an expand_shape and a transpose.
respell: true
cases:
  pads-expands-and-transposes:
    payload: |
      func.func @pack(%t: tensor<7x15xf32>, %value: f32, %out: tensor<4x5x2x3xf32>) -> tensor<4x5x2x3xf32> {
        %r = linalg.pack %t padding_value(%value : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %out
            : tensor<7x15xf32> -> tensor<4x5x2x3xf32>
        return %r : tensor<4x5x2x3xf32>
      }
    transform: &lower |
      %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
      %pad, %expand, %transpose = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
          -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    check: |
      CHECK: %[[PAD:.+]] = tensor.pad %arg0 low[0, 0] high[1, 0]
      CHECK: tensor.yield %arg1
      CHECK: %[[WIDE:.+]] = tensor.expand_shape %[[PAD]] {{.*}} into tensor<4x2x5x3xf32>
      CHECK: linalg.transpose ins(%[[WIDE]] : {{.*}} outs(%arg2 : {{.*}} permutation = [0, 2, 1, 3]
    execute: &where-it-lowers
      iree-20240226.813: false  # it has no runner, and later builds reject its tensor.expand_shape
      else: true

  folds-the-outer-permutation-into-the-transpose:
    payload: |
      func.func @pack(%t: tensor<8x15xf32>, %out: tensor<5x4x3x2xf32>) -> tensor<5x4x3x2xf32> {
        %r = linalg.pack %t outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %out
            : tensor<8x15xf32> -> tensor<5x4x3x2xf32>
        return %r : tensor<5x4x3x2xf32>
      }
    transform: *lower
    check: "CHECK: linalg.transpose ins(%{{.+}} : tensor<4x2x5x3xf32>) {{.*}} permutation = [2, 0, 3, 1]"
    execute: *where-it-lowers

  inserts-a-single-tile-without-a-transpose:
    payload: &single |
      func.func @pack(%t: tensor<3x5xf32>, %value: f32, %out: tensor<1x1x4x8xf32>) -> tensor<1x1x4x8xf32> {
        %r = linalg.pack %t padding_value(%value : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %out
            : tensor<3x5xf32> -> tensor<1x1x4x8xf32>
        return %r : tensor<1x1x4x8xf32>
      }
    transform: *lower
    check: |
      CHECK: %[[PAD:.+]] = tensor.pad %arg0 low[0, 0] high[1, 3]
      CHECK-NOT: linalg.transpose
      CHECK: tensor.insert_slice %[[PAD]] into {{.*}}[0, 0, 0, 0] [1, 1, 4, 8]
    execute: true

  transposes-a-single-tile-on-request:
    payload: *single
    transform: |
      %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
      %pad, %expand, %transpose = transform.structured.lower_pack %pack {lowerPadLikeWithInsertSlice = false}
          : (!transform.op<"linalg.pack">)
          -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    ignored:
      "<20": [lowerPadLikeWithInsertSlice]
      else: null
    check:
      "<20": |
        CHECK-NOT: linalg.transpose
        CHECK: tensor.insert_slice
      else: |
        CHECK: tensor.expand_shape {{.*}} into tensor<1x4x1x8xf32>
        CHECK: linalg.transpose
        CHECK-NOT: tensor.insert_slice
    execute: true

  lowers-a-dynamic-tile-size-or-refuses-it:
    payload: |
      func.func @pack(%t: tensor<?xf32>, %size: index, %out: tensor<?x?xf32>) -> tensor<?x?xf32> {
        %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%size] into %out : tensor<?xf32> -> tensor<?x?xf32>
        return %r : tensor<?x?xf32>
      }
    transform: *lower
    diagnostics:
      lower-pack-dynamic-tiles: []
      else:
        - at: inner_tiles = [%size]
          error: cannot lower to pad + expand + transpose
    check: "CHECK: tensor.expand_shape {{.*}} : tensor<?xf32> into tensor<?x?xf32>"

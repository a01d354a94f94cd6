description: Rewrites one op with vectors, masked where the given sizes exceed its shape.
respell: true
cases:
  takes-the-sizes-from-a-static-shape:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: &plain |
      %op = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %op : !transform.any_op
    check: |
      CHECK: %[[A:.+]] = vector.transfer_read %arg0{{.*}} vector<3x5xf32>
      CHECK: %[[B:.+]] = vector.transfer_read %arg1{{.*}} vector<3x5xf32>
      CHECK: %[[D:.+]] = arith.subf %[[A]], %[[B]] : vector<3x5xf32>
      CHECK: vector.transfer_write %[[D]], %arg2
      CHECK-NOT: linalg.generic
    execute: true

  masks-sizes-beyond-the-shape:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %generic vector_sizes [4, 8] : !transform.any_op
    python: |
      structured.VectorizeOp(structured.MatchOp.match_op_names(root, ["linalg.generic"]), [4, 8])
    check: |
      CHECK: %[[MASK:.+]] = vector.create_mask {{.*}} : vector<4x8xi1>
      CHECK: vector.mask %[[MASK]] { vector.transfer_read %arg0
      CHECK: arith.subf {{.*}} : vector<4x8xf32>
      CHECK: vector.mask %[[MASK]] { vector.transfer_write
    execute: true

  masks-a-reduction:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: |
      %sums = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %sums vector_sizes [4, 8] : !transform.any_op
    check: "CHECK: vector.mask {{.*}} vector.multi_reduction <add>, {{.*}} [1] : vector<4x8xf32> to vector<4xf32>"
    execute: true

  turns-a-matmul-into-a-product-and-a-reduction:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: *plain
    check: |
      CHECK: %[[PRODUCT:.+]] = arith.mulf {{.*}} : vector<5x6x7xf32>
      CHECK: vector.multi_reduction <add>, %[[PRODUCT]], {{.*}} [2] : vector<5x6x7xf32> to vector<5x6xf32>
    execute: true

  makes-a-contraction-on-request:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %matmul {create_named_contraction} : !transform.any_op
    ignored:
      not vectorize-contraction-and-size-options: [create_named_contraction]
      else: null
    check:
      not vectorize-contraction-and-size-options: |
        CHECK: vector.multi_reduction <add>, {{.*}} : vector<5x6x7xf32> to vector<5x6xf32>
      else: "CHECK: vector.contract {{.*}} : vector<5x7xf32>, vector<7x6xf32> into vector<5x6xf32>"
    execute: true

  masks-a-dynamic-size-with-a-scalable-vector:
    payload: |
      func.func @fill(%value: f32, %out: tensor<?xf32>) -> tensor<?xf32> {
        %r = linalg.fill ins(%value : f32) outs(%out : tensor<?xf32>) -> tensor<?xf32>
        return %r : tensor<?xf32>
      }
    transform: |
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %fill vector_sizes [[4]] : !transform.any_op
    check: |
      CHECK: %[[SIZE:.+]] = tensor.dim %arg1
      CHECK: vector.create_mask %[[SIZE]] : vector<[4]xi1>
      CHECK: vector.transfer_write {{.*}} : vector<[4]xf32>

  takes-a-size-from-a-payload-constant:
    payload: |
      func.func @fill(%value: f32, %out: tensor<5xf32>) -> tensor<5xf32> {
        %width = arith.constant 8 : index
        %r = linalg.fill ins(%value : f32) outs(%out : tensor<5xf32>) -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: |
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %width = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %fill vector_sizes [%width] : !transform.any_op, !transform.any_op
    check: "CHECK: vector.mask {{.*}} vector.transfer_write {{.*}} : vector<8xf32>, tensor<5xf32>"
    execute: true

  gathers-for-tensor-extract:
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @lookup(%table: tensor<4x6xf32>, %rows: tensor<5xindex>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
            ins(%rows : tensor<5xindex>) outs(%out : tensor<5xf32>) {
        ^bb0(%row: index, %unused: f32):
          %x = tensor.extract %table[%row, %row] : tensor<4x6xf32>
          linalg.yield %x : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %generic {vectorize_nd_extract} : !transform.any_op
    check: "CHECK: vector.gather %arg0{{.*}} into vector<5xf32>"

  reads-a-pad-with-its-padding-value:
    payload: |
      func.func @pad(%t: tensor<3x5xf32>) -> tensor<4x8xf32> {
        %value = arith.constant 1.5 : f32
        %r = tensor.pad %t low[0, 0] high[1, 3] {
        ^bb0(%i: index, %j: index):
          tensor.yield %value : f32
        } : tensor<3x5xf32> to tensor<4x8xf32>
        return %r : tensor<4x8xf32>
      }
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %pad vector_sizes [4, 8] : !transform.any_op
    check: |
      CHECK: %[[PADDING:.+]] = arith.constant 1.5
      CHECK: vector.transfer_read %arg0[{{.*}}], %[[PADDING]] {{.*}} vector<4x8xf32>
      CHECK: vector.transfer_write {{.*}} tensor<4x8xf32>
    execute: true

  refuses-sizes-below-the-shape:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %generic vector_sizes [2, 5] : !transform.any_op
    diagnostics:
      - at: linalg.generic {
        error: Attempted to vectorize, but failed

  refuses-a-dynamic-shape-without-sizes:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: *plain
    diagnostics:
      - at: linalg.matmul
        error: Attempted to vectorize, but failed

  refuses-an-op-that-it-does-not-know:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %func : !transform.any_op
    diagnostics:
      - at: func.func @subtract
        error: Unsupported Op, cannot vectorize

  unrolls-the-window-of-a-convolution:
    payload: |
      func.func @conv(%in: tensor<1x6x2xf32>, %filter: tensor<2x2x3xf32>, %out: tensor<1x5x3xf32>) -> tensor<1x5x3xf32> {
        %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
            ins(%in, %filter : tensor<1x6x2xf32>, tensor<2x2x3xf32>) outs(%out : tensor<1x5x3xf32>) -> tensor<1x5x3xf32>
        return %r : tensor<1x5x3xf32>
      }
    transform: *plain
    check: |
      CHECK-COUNT-2: vector.contract {{.*}} : vector<1x5x2xf32>, vector<2x3xf32> into vector<1x5x3xf32>
      CHECK-NOT: vector.contract
    execute: true

  reshapes-and-transposes-for-a-pack:
    payload: |
      func.func @pack(%t: tensor<8x15xf32>, %out: tensor<4x5x2x3xf32>) -> tensor<4x5x2x3xf32> {
        %r = linalg.pack %t inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %out : tensor<8x15xf32> -> tensor<4x5x2x3xf32>
        return %r : tensor<4x5x2x3xf32>
      }
    transform: |
      %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %pack : !transform.any_op
    diagnostics:
      iree-20240226.813: [{error: "Attempted to vectorize, but failed"}]  # it needs vector_sizes for a pack
      else: []
    check: |
      CHECK: vector.shape_cast {{.*}} : vector<8x15xf32> to vector<4x2x5x3xf32>
      CHECK: vector.transpose {{.*}} [0, 2, 1, 3]
    execute: true

  drops-the-masks-when-told-that-the-sizes-match:
    payload-file: ../payloads/matmul-dynamic-rows.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %matmul vector_sizes [4, 6, 7] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
    ignored:
      not vectorize-contraction-and-size-options: [assume_dynamic_dims_match_vec_sizes]
      else: null
    check:
      not vectorize-contraction-and-size-options: |
        CHECK: vector.mask {{.*}} vector.multi_reduction <add>, {{.*}} : vector<4x6x7xf32> to vector<4x6xf32>
      else: |
        CHECK-NOT: vector.mask
        CHECK: vector.multi_reduction <add>, {{.*}} : vector<4x6x7xf32> to vector<4x6xf32>
        CHECK-NOT: vector.mask

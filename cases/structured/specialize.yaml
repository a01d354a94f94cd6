description: Rewrites a linalg.generic as the named op that computes the same.
respell: true
cases:
  recognises-a-copy:
    payload: |
      #id = affine_map<(i, j) -> (i, j)>
      func.func @copy(%from: memref<3x5xf32>, %to: memref<3x5xf32>) {
        linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
            ins(%from : memref<3x5xf32>) outs(%to : memref<3x5xf32>) {
        ^bb0(%x: f32, %unused: f32):
          linalg.yield %x : f32
        }
        return
      }
    transform: &specialize |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %named = transform.structured.specialize %generic : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: linalg.copy ins(%arg0 : memref<3x5xf32>) outs(%arg1 : memref<3x5xf32>)
      CHECK-NOT: linalg.generic
    execute: true

  recognises-a-subtraction:
    payload-file: ../payloads/subtract-3x5.mlir
    transform: *specialize
    diagnostics:
      not specialize-beyond-copy: [{at: structured.specialize, error: failed to apply}]
      else: []
    check: "CHECK: linalg.sub ins(%arg0, %arg1 :"
    execute: true

  swaps-operands-that-the-body-swaps:
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @subtract(%a: tensor<5xf32>, %b: tensor<5xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
            ins(%a, %b : tensor<5xf32>, tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %y: f32, %unused: f32):
          %d = arith.subf %y, %x : f32
          linalg.yield %d : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *specialize
    diagnostics:
      not specialize-beyond-copy: [{at: structured.specialize, error: failed to apply}]
      else: []
    check: "CHECK: linalg.sub ins(%arg1, %arg0 :"
    execute: true

  undoes-the-generalizing-of-a-matmul:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
      %named = transform.structured.specialize %generic : (!transform.any_op) -> !transform.any_op
      transform.annotate %named "result" : !transform.any_op
    diagnostics: &only-copies-at-first
      not specialize-beyond-copy: [{at: structured.specialize, error: failed to apply}]
      else: []
    check: "CHECK: linalg.matmul {result} ins(%arg0, %arg1 :"
    execute: true

  refuses-a-body-that-no-named-op-has:
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @cube(%a: tensor<5xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %unused: f32):
          %square = arith.mulf %x, %x : f32
          %cube = arith.mulf %square, %x : f32
          linalg.yield %cube : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *specialize
    diagnostics:
      - at: transform.structured.specialize
        error: failed to apply

  keeps-the-transposition-of-an-input:
    description: linalg.exp reads its input in order, so the generic is refused. linalg.elementwise can keep the maps.
    payload: |
      func.func @transposed_exp(%a: tensor<4x4xf32>, %out: tensor<4x4xf32>) -> tensor<4x4xf32> {
        %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                             iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4x4xf32>) outs(%out : tensor<4x4xf32>) {
        ^bb0(%x: f32, %unused: f32):
          %e = math.exp %x : f32
          linalg.yield %e : f32
        } -> tensor<4x4xf32>
        return %r : tensor<4x4xf32>
      }
    transform: *specialize
    diagnostics:
      named-elementwise-removed: []
      else:
        - at: transform.structured.specialize
          error: failed to apply
    check: |
      CHECK: #[[SWAPPED:.+]] = affine_map<(d0, d1) -> (d1, d0)>
      CHECK: linalg.elementwise <exp> indexing_maps = [#[[SWAPPED]],
    execute: true

  does-not-take-a-kept-output-for-a-copy:
    description: The body yields the output's old value, so nothing is copied.
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @keep(%a: tensor<5xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%unused: f32, %old: f32):
          linalg.yield %old : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *specialize
    diagnostics:
      - at: transform.structured.specialize
        error: failed to apply

  keeps-the-transposition-of-a-factor:
    description: Each row of the first factor meets each row of the second. They are square, so a plain matmul would verify too.
    payload: |
      func.func @gram(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>, %sums: tensor<3x3xi32>) -> tensor<3x3xi32> {
        %r = linalg.generic {
            indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
            iterator_types = ["parallel", "parallel", "reduction"]}
            ins(%a, %b : tensor<3x3xi32>, tensor<3x3xi32>) outs(%sums : tensor<3x3xi32>) {
        ^bb0(%x: i32, %y: i32, %sum: i32):
          %term = arith.muli %x, %y : i32
          %next = arith.addi %sum, %term : i32
          linalg.yield %next : i32
        } -> tensor<3x3xi32>
        return %r : tensor<3x3xi32>
      }
    transform: *specialize
    diagnostics: *only-copies-at-first
    check: |
      CHECK-NOT: linalg.generic
      CHECK: linalg.matmul
    execute: true

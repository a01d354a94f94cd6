description: Moves a tensor.pad out of enclosing loops, packing the padded tiles into one tensor.
respell: true
cases:
  leaves-a-loop-that-it-does-not-depend-on:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
      transform.annotate %hoisted "hoisted" : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} -> (tensor<6x8xf32>)
      CHECK: tensor.pad
      CHECK: {hoisted}
      CHECK: scf.for {{.*}} -> (tensor<6x8xf32>)
      CHECK-NOT: tensor.pad
      CHECK: linalg.matmul
    execute: true

  packs-the-tiles-of-a-loop-that-it-depends-on:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 2 loops : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[PACKED:.+]] = scf.for {{.*}} -> (tensor<{{.}}x2x9xf32>)
      CHECK: tensor.pad
      CHECK: scf.for
      CHECK: scf.for
      CHECK-NOT: tensor.pad
      CHECK: %[[TILE:.+]] = tensor.extract_slice %[[PACKED]][%{{.+}}, 0, 0] [1, 2, 9]
      CHECK: linalg.matmul ins(%[[TILE]],
    execute: true

  stores-the-tiles-transposed:
    payload-file: ../payloads/padded-tile-in-loops.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 2 loops, transpose by [1, 0]
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[PACKED:.+]] = scf.for {{.*}} -> (tensor<{{.}}x9x2xf32>)
      CHECK: tensor.pad
      CHECK: tensor.extract_slice %[[PACKED]][%{{.+}}, 0, 0] [1, 9, 2]
      CHECK: ins(%{{.+}} : tensor<9x2xf32>) outs(%{{.+}} : tensor<2x9xf32>)
      CHECK: linalg.matmul
    execute: true

  refuses-a-pad-outside-any-loop:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.hoist_pad
        error: failed to apply

  refuses-a-transpose-that-is-no-permutation:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %hoisted = transform.structured.hoist_pad %root by 1 loops, transpose by [1, 1]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.hoist_pad
        error: expects transpose to be a permutation, found 1, 1

  carries-a-padded-accumulator-through-the-loop:
    description: After the inner loop, the rows that count are the first ones of the padded tile, wherever the tile came from.
    payload: |
      func.func @twice_per_band(%sums: tensor<7x2xi32>, %term: tensor<3x2xi32>) -> tensor<7x2xi32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %c3 = arith.constant 3 : index
        %c7 = arith.constant 7 : index
        %zero = arith.constant 0 : i32
        %all = scf.for %row = %c0 to %c7 step %c3 iter_args(%outer = %sums) -> tensor<7x2xi32> {
          %rows = affine.min affine_map<(row) -> (7 - row, 3)>(%row)
          %missing = affine.apply affine_map<(rows) -> (3 - rows)>(%rows)
          %band = scf.for %turn = %c0 to %c2 step %c1 iter_args(%inner = %outer) -> tensor<7x2xi32> {
            %tile = tensor.extract_slice %inner[%row, 0] [%rows, 2] [1, 1] : tensor<7x2xi32> to tensor<?x2xi32>
            %padded = tensor.pad %tile low[0, 0] high[%missing, 0] {
            ^bb0(%i: index, %j: index):
              tensor.yield %zero : i32
            } : tensor<?x2xi32> to tensor<3x2xi32>
            %added = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                                     iterator_types = ["parallel", "parallel"]}
                ins(%term : tensor<3x2xi32>) outs(%padded : tensor<3x2xi32>) {
            ^bb0(%x: i32, %sum: i32):
              %next = arith.addi %sum, %x : i32
              linalg.yield %next : i32
            } -> tensor<3x2xi32>
            %kept = tensor.extract_slice %added[0, 0] [%rows, 2] [1, 1] : tensor<3x2xi32> to tensor<?x2xi32>
            %whole = tensor.insert_slice %kept into %inner[%row, 0] [%rows, 2] [1, 1] : tensor<?x2xi32> into tensor<7x2xi32>
            scf.yield %whole : tensor<7x2xi32>
          }
          scf.yield %band : tensor<7x2xi32>
        }
        return %all : tensor<7x2xi32>
      }
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %hoisted = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[PADDED:.+]] = tensor.pad
      CHECK: scf.for {{.*}} = %[[PADDED]])
      CHECK-NOT: tensor.pad
      CHECK: linalg.generic
    execute: true

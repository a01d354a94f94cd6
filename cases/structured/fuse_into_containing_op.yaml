description: fuse_into_containing_op computes, inside a loop, just the part of a producer that the loop reads.
respell: true
cases:
  tiles-the-producer-into-a-forall:
    payload: &chain |
      func.func @chain(%a: tensor<6x8xf32>, %x: tensor<6xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
        %empty = tensor.empty() : tensor<8x6xf32>
        %t = linalg.transpose ins(%a : tensor<6x8xf32>) outs(%empty : tensor<8x6xf32>) permutation = [1, 0]
        %r = linalg.matvec ins(%t, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %producer = transform.structured.match ops{["linalg.transpose"]} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %consumer tile_sizes [2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %forall
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    python: |
      producer = structured.MatchOp.match_op_names(root, ["linalg.transpose"])
      consumer = structured.MatchOp.match_op_names(root, ["linalg.matvec"])
      tiled = structured.TileUsingForallOp(consumer, tile_sizes=[2])
      structured.FuseIntoContainingOp(producer, tiled.forall_op)
    check: |
      CHECK: scf.forall
      CHECK: %[[TILE:.+]] = linalg.transpose ins(%{{.+}} : tensor<6x2xf32>)
      CHECK: linalg.matvec ins(%[[TILE]],
    execute: true

  tiles-the-producer-into-a-for:
    payload: *chain
    transform: |
      %producer = transform.structured.match ops{["linalg.transpose"]} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %for = transform.structured.tile_using_for %consumer tile_sizes [0, 3]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %for
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %fused "fused" : !transform.any_op
      transform.annotate %loop "loop" : !transform.any_op
    check: |
      CHECK: scf.for
      CHECK: %[[TILE:.+]] = linalg.transpose ins(%{{.+}} : tensor<3x8xf32>) {{.*}}{fused}
      CHECK: linalg.matvec ins(%[[TILE]],
      CHECK: } {loop}
    execute: true

  fuses-a-fill-through-the-shared-output:
    payload: |
      func.func @product(%a: tensor<8x6xf32>, %x: tensor<6xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
        %zero = arith.constant 0.0 : f32
        %init = linalg.fill ins(%zero : f32) outs(%y : tensor<8xf32>) -> tensor<8xf32>
        %r = linalg.matvec ins(%a, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%init : tensor<8xf32>) -> tensor<8xf32>
        return %r : tensor<8xf32>
      }
    transform: |
      %producer = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %consumer tile_sizes [4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %forall
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall {{.*}} shared_outs(%{{.+}} = %arg2)
      CHECK: %[[INIT:.+]] = linalg.fill {{.*}} -> tensor<4xf32>
      CHECK: linalg.matvec {{.*}} outs(%[[INIT]] :
    execute: true

  fuses-a-chain-of-producers:
    description: The handle may list them in any order. An op that cannot be tiled is cloned.
    payload: *chain
    transform: |
      %producers = transform.structured.match ops{["tensor.empty", "linalg.transpose"]} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %consumer tile_sizes [4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producers into %forall
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.forall
      CHECK: tensor.empty() : tensor<8x6xf32>
      CHECK: linalg.transpose ins(%{{.+}} : tensor<6x4xf32>)
      CHECK: linalg.matvec
    execute: true

  yields-a-producer-that-is-also-used-later:
    description: The loop gains a result, which takes the producer's place after it.
    payload: |
      func.func @both(%a: tensor<6x8xf32>, %x: tensor<6xf32>, %y: tensor<8xf32>) -> (tensor<8xf32>, tensor<8x6xf32>) {
        %empty = tensor.empty() : tensor<8x6xf32>
        %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                             iterator_types = ["parallel", "parallel"]}
            ins(%a : tensor<6x8xf32>) outs(%empty : tensor<8x6xf32>) {
        ^bb0(%element: f32, %unused: f32):
          linalg.yield %element : f32
        } -> tensor<8x6xf32>
        %r = linalg.matvec ins(%t, %x : tensor<8x6xf32>, tensor<6xf32>) outs(%y : tensor<8xf32>) -> tensor<8xf32>
        return %r, %t : tensor<8xf32>, tensor<8x6xf32>
      }
    transform: |
      %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %consumer tile_sizes [2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %forall
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: %[[LOOP:.+]]:2 = scf.forall
      CHECK: %[[TILE:.+]] = linalg.generic {{.*}} outs(%{{.+}} : tensor<2x6xf32>)
      CHECK: tensor.parallel_insert_slice %[[TILE]]
      CHECK: return %[[LOOP]]#0, %[[LOOP]]#1
    execute: true

  recomputes-the-halo-of-a-convolution:
    payload: |
      func.func @filter(%in: tensor<12xf32>, %taps: tensor<3xf32>, %mid: tensor<10xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
        %once = linalg.conv_1d {first} ins(%in, %taps : tensor<12xf32>, tensor<3xf32>) outs(%mid : tensor<10xf32>) -> tensor<10xf32>
        %twice = linalg.conv_1d {second} ins(%once, %taps : tensor<10xf32>, tensor<3xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
        return %twice : tensor<8xf32>
      }
    transform: |
      %producer = transform.structured.match ops{["linalg.conv_1d"]} attributes {first} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.conv_1d"]} attributes {second} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %for = transform.structured.tile_using_for %consumer tile_sizes [4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %for
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    check: |
      CHECK: scf.for
      CHECK: linalg.conv_1d {first} ins({{.*}} : tensor<8xf32>, tensor<3xf32>) {{.*}} -> tensor<6xf32>
      CHECK: linalg.conv_1d {second} {{.*}} -> tensor<4xf32>
    execute: true

  refuses-a-producer-that-the-loop-does-not-use:
    payload: *chain
    transform: |
      %producer = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
      %consumer = transform.structured.match ops{["linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %tiled, %forall = transform.structured.tile_using_forall %consumer tile_sizes [2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %forall
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {error: could not find next producer to fuse into container}

  refuses-two-containing-ops:
    payload: *chain
    transform: |
      %producer = transform.structured.match ops{["tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
      %both = transform.structured.match ops{["linalg.transpose", "linalg.matvec"]} in %root : (!transform.any_op) -> !transform.any_op
      %fused, %loop = transform.structured.fuse_into_containing_op %producer into %both
          : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - {at: fuse_into_containing_op, error: requires exactly one containing_op handle (got 2)}

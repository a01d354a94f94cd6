known-failures:
  - cases: [coalesce.yaml::coalesce-reads-outer-carry]
    builds: [">=19, not iree-20240226.813"]
    status: miscompile
    signature: "@compound: argument 1"
    reason: coalesce merges the values that the two loops carry, so the inner body reads the running value where it read the row's first.
    upstream: https://github.com/llvm/llvm-project/pull/216853

  - cases: [coalesce.yaml::coalesce-yields-carry]
    builds: ["19, not iree-20240226.813"]
    status: crash
    signature: SIGSEGV
    reason: When the inner loop yields a value that it carries, coalesce goes on using that value after erasing the loop.
    upstream: https://github.com/llvm/llvm-project/pull/105488

  - cases: [convert_to_loops.yaml::to-loops-runs-once]
    builds: [iree-20240226.813]
    status: miscompile
    signature: "@accumulate: argument 2"
    reason: convert_to_loops leaves the op in place beside its loops, so the work is done twice.
    upstream: https://github.com/llvm/llvm-project/issues/83252

  - cases: [fuse.yaml::fuse-fill-into-k-loop]
    builds: [">=19"]
    status: miscompile
    signature: "@project: result 0"
    reason: fuse moves the fill of the accumulator into the loop over the reduction, where each step wipes the sum so far.
    upstream: https://github.com/llvm/llvm-project/issues/58398

  - cases: [fuse.yaml::into-fill-k-loop]
    builds: [">=19"]
    status: fail
    signature: "remark: could not fuse"
    reason: fuse_into_containing_op rightly refuses, but reports that as a remark, so the pass fails with no error.

  - cases: [fuse.yaml::into-shared-init-k-loop]
    builds: [">=21"]
    status: miscompile
    signature: "@two_layers: result 0"
    reason: >-
      fuse_into_containing_op swaps the producer's initial tensor for the loop's carried value, because both start out equal.
      From the second step on, the producer accumulates onto the consumer's running sum.

  - cases: [pad.yaml::pad-max-with-zero]
    builds: [">=19"]
    status: miscompile
    signature: "@row_max: result 0"
    reason: >-
      The script's author chose a bad value: zero is not neutral for a maximum. pad takes it without a warning,
      and the maximum of a negative row becomes zero.
    upstream: https://github.com/llvm/llvm-project/pull/216517

  - cases: [pad.yaml::pad-reversed-map]
    builds: [">=19"]
    status: fail
    signature: unexpected result less than 0
    reason: pad neither adjusts nor refuses an indexing map that runs backwards, and leaves an op that does not verify.

  - cases: [peel_and_unroll.yaml::peel-empty-runtime-range, peel_and_unroll.yaml::peel-front-empty-runtime-range]
    builds: ["<24"]
    status: miscompile
    signature: "@bump:"
    reason: peel assumes that a loop with a dynamic bound is not empty, so the peeled part runs an iteration that the loop never had.
    upstream: https://github.com/llvm/llvm-project/issues/223232

  - cases: [peel_and_unroll.yaml::unroll-empty-runtime-range]
    builds: ["<24"]
    status: miscompile
    signature: "@bump:"
    reason: unroll derives the remainder loop's start from a trip count that may be negative, so that loop starts below the lower bound.

  - cases: [split.yaml::multitile-divisor-above-size]
    builds: [">=19"]
    status: crash
    signature: SIGFPE
    reason: With a divisor above the extent, multitile_sizes computes zero tiles and divides by that number.

  - cases: [tile_reduction.yaml::tilered-for-index]
    builds: ["<24"]
    status: miscompile
    signature: "@weighted_by_column: result 0"
    reason: tile_reduction_using_for does not add the tile's offset to linalg.index.
    upstream: https://github.com/llvm/llvm-project/pull/188261

  - cases: [tile_reduction.yaml::tilered-forall-index]
    builds: [">=21, <24"]
    status: miscompile
    signature: "@weighted_by_column: result 0"
    reason: tile_reduction_using_forall does not add the thread's offset to linalg.index. Up to MLIR 20 it did.

  - cases: [tile_reduction.yaml::tilered-for-parallel-too]
    builds: [19]
    status: miscompile
    signature: "@row_sum: result 0"
    reason: tile_reduction_using_for accepts a size on a parallel dimension, and adds every tile of rows into the first one.

  - cases: [tile_reduction.yaml::tilered-for-parallel-too]
    builds: [20]
    status: fail
    signature: doesn't match input dimensions after reduction
    reason: tile_reduction_using_for accepts a size on a parallel dimension, and builds a merge that does not verify.

  - cases: [tile_using_for.yaml::tile-floordiv-map]
    builds: ["<24"]
    status: miscompile
    signature: "@upsample:"
    reason: Tiling applies a floordiv to the tile's offset and to the index inside it separately, which is wrong unless the tiles are aligned.
    upstream: https://github.com/iree-org/iree/issues/20824

  - cases: [tile_using_for.yaml::tile-reversed-map]
    builds: [">=19, not assertions"]
    status: fail
    signature: to be greater than or equal to 6, but found 4
    reason: Tiling assumes that indexing maps increase. It does not refuse one that runs backwards, and leaves an op that does not verify.
    upstream: https://github.com/llvm/llvm-project/issues/113021

  - cases: [tile_using_for.yaml::tile-reversed-map]
    builds: [assertions]
    status: crash
    signature: nonpositive multiplying coefficient
    reason: Tiling asserts that indexing maps increase, instead of refusing one that runs backwards.
    upstream: https://github.com/llvm/llvm-project/issues/113021

  - cases: [tile_using_for.yaml::tile-shifted-map]
    builds: [19]
    status: miscompile
    signature: "@drop_head:"
    reason: Tiling adds the map's constant to the slice's offset and also leaves it in the map, so it counts twice.
    upstream: https://github.com/llvm/llvm-project/pull/122492

  - cases: [tile_using_for.yaml::tile-softmax-axis]
    builds: [">=19"]
    status: miscompile
    signature: "@normalise: result 0"
    reason: linalg.softmax lets itself be tiled along its own axis, and each tile is then normalised alone.
    upstream: https://github.com/llvm/llvm-project/pull/212117

  - cases: [tile_using_forall.yaml::forall-all-zero-sizes]
    builds: [19]
    status: fail
    signature: the transformed IR does not lower
    reason: With all sizes zero, tile_using_forall builds an scf.forall of rank zero, on which the lowering crashes.

  - cases: [tile_using_forall.yaml::forall-all-zero-sizes]
    builds: [">=20, <24, not assertions"]
    status: crash
    signature: SIGSEGV
    reason: With all sizes zero no loop is built, and tile_using_forall takes the first one anyway.

  - cases: [tile_using_forall.yaml::forall-all-zero-sizes]
    builds: [">=20, <24, assertions"]
    status: crash
    signature: "!empty()"
    reason: With all sizes zero no loop is built, and tile_using_forall asserts when it takes the first one.

  - cases: [vectorize.yaml::vectorize-masked-remainder]
    builds: [">=19"]
    status: miscompile
    signature: divides an integer by zero
    reason: vectorize masks the reads and writes but not the remainder, so the lanes that are masked off divide by their padding of zero.
    upstream: https://github.com/iree-org/iree/issues/18085

  - cases: [vectorize.yaml::vectorize-size-below-tile]
    builds: [">=19"]
    status: miscompile
    signature: "@square: result 0"
    reason: >-
      The script's author chose a bad value: the vector size must be at least the tile's size. vectorize cannot check that
      for a dynamic tile, and only the first two elements of each tile are computed.

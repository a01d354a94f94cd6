known-failures:
  - cases: [tile_using_for.yaml::refuses-an-interchange-that-is-no-permutation]
    builds: ["<24"]
    status: fail
    signature: no diagnostic
    reason: tile_using_for fails on an interchange that is no permutation, but reports no error.

  - cases: [multitile_sizes.yaml::refuses-a-target-of-zero]
    builds: [">=19, not assertions"]
    status: crash
    signature: SIGFPE
    reason: multitile_sizes does not verify that the target size is positive, and divides by it.

  - cases: [multitile_sizes.yaml::refuses-a-target-of-zero]
    builds: [assertions]
    status: crash
    signature: targetSize > 0
    reason: multitile_sizes does not verify that the target size is positive, and runs into an assertion.

  - cases: [tile_reduction_using_forall.yaml::sizes-deal-tiles-round-the-threads]
    builds: [">=21"]
    status: fail
    signature: "CHECK: scf.for %"
    reason: >-
      Beside num_threads, tile_reduction_using_forall drops tile_sizes without a word, although its documentation still
      promises a cyclic distribution. Each thread gets one contiguous share.

  - cases: [tile_reduction_using_forall.yaml::refuses-fewer-sizes-than-thread-counts]
    builds: [">=21"]
    status: fail
    signature: "expected error not emitted: could not tile reduction"
    reason: Beside num_threads, tile_reduction_using_forall drops tile_sizes unread, so a list of the wrong length passes.

  - cases: [split_reduction.yaml::keeps-the-meaning-of-linalg-index]
    builds: [">=19, not iree-20240226.813"]
    status: miscompile
    signature: "@weighted: result 0"
    reason: split_reduction makes two loops out of one and copies the body as it is, so linalg.index reads another loop.

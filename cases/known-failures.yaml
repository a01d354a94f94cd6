# Where MLIR is wrong. docs/cases.md describes the keys.
known-failures:
  - cases: ["structured/fuse.yaml::tiled-reduction-keeps-its-sum"]
    builds: [">=16"]
    status: miscompile
    signature: "CHECK-NOT: linalg.fill"
    reason: >-
      fuse moves the fill of the accumulator into the loop over the reduction, so each tile clears the sum of those
      before it. The result is wrong, and there is no diagnostic.

  - cases: ["structured/fuse.yaml::builder-takes-an-op-as-its-target"]
    builds: [">=21"]
    runners: [python]
    status: fail
    signature: "'MatchOp' object has no attribute 'type'"
    reason: FuseOp's signature allows an op as the target, but the builder reads `target.type`, which only a value has.

  - cases: ["structured/fuse.yaml::refuses-a-repeated-param-in-the-interchange"]
    builds: [fuse-tile-sizes-keyword]
    status: fail
    signature: expected error not emitted
    reason: Only the verifier tests the interchange, and it skips params. fuse then tiles by a list that is no permutation.

  - cases: ["structured/fuse.yaml::refuses-more-sizes-than-the-op-has-loops"]
    builds: [assertions]
    status: crash
    signature: Mismatched number of loops
    reason: fuse drops the surplus sizes without a diagnostic, and then has fewer loops than handles to fill.

  - cases: ["structured/fuse.yaml::param-of-zero-makes-no-loop"]
    builds: [assertions]
    status: crash
    signature: querying unset results
    reason: The verifier wants a loop handle for each param, but fuse leaves one unset when a param is 0.

  - cases: ["structured/convert_to_loops.yaml::refuses-an-op-without-tiling-interface"]
    builds: ["19, convert-to-loops-result"]
    status: crash
    signature: SIGSEGV
    reason: convert_to_loops uses its target as a TilingInterface op even when it is none. 20 reports an error.

  - cases:
      - structured/convert_to_loops.yaml::lowers-a-pooling-*
      - structured/convert_to_loops.yaml::lowers-a-map
      - structured/convert_to_loops.yaml::lowers-a-transpose
      - structured/convert_to_loops.yaml::lowers-a-broadcast
      - structured/convert_to_loops.yaml::lowers-each-target
      - structured/convert_to_loops.yaml::replaces-linalg-index-by-the-induction-variables
      - structured/convert_to_loops.yaml::rank-zero-needs-no-loop
    builds: [iree-20240226.813]
    status: fail
    signature: "CHECK-NOT: linalg."
    reason: convert_to_loops builds the loops but does not erase the op, so its work is done twice.

  - cases:
      - structured/convert_to_loops.yaml::lowers-a-matmul
      - structured/convert_to_loops.yaml::lowers-a-strided-convolution
      - structured/convert_to_loops.yaml::lowers-a-reduce
      - structured/convert_to_loops.yaml::takes-dynamic-bounds-from-the-operands
    builds: [iree-20240226.813]
    status: miscompile
    signature: "CHECK-NOT: linalg."
    reason: convert_to_loops builds the loops but does not erase the op, so a sum is added to its output twice.

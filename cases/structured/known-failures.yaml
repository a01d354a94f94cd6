# Where MLIR is wrong about the structured ops. docs/cases.md describes the keys.
known-failures:
  - cases: ["hoist_redundant_vector_broadcasts.yaml::carries-the-small-vector-through-the-loop"]
    builds: [interpreter]
    status: miscompile
    signature: "@double: argument 0"
    reason: >-
      The users of the hoisted vector.extract keep reading it, and not the loop's new argument, so every iteration
      starts from the first value.

  - cases: ["pack.yaml::keeps-a-maximum-over-a-partial-tile"]
    builds: [interpreter]
    status: miscompile
    signature: "@row_maxima: result 0"
    reason: A partial tile is always padded with zero, which is not neutral for a maximum of negative numbers.

  - cases: ["specialize.yaml::does-not-take-a-kept-output-for-a-copy"]
    builds: ["<22"]
    status: fail
    signature: expected error not emitted
    reason: A body that only yields is taken for a copy even if it yields the output, so the input overwrites the output.

  - cases: ["flatten_elementwise.yaml::refuses-a-transposed-input"]
    builds: ["<23"]
    status: fail
    signature: input rank 0 does not match init rank 1
    reason: &flattens-a-permutation >-
      An op whose maps are permutations counts as elementwise, but its dimensions cannot be collapsed together.
      It is flattened all the same, into invalid IR.

  - cases: ["flatten_elementwise.yaml::refuses-a-transposed-input"]
    builds: [">=23"]
    status: fail
    signature: number of elements must be preserved
    reason: *flattens-a-permutation

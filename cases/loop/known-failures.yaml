known-failures:
  - cases: ["outline.yaml::renames-on-a-clash"]
    builds: ["interpreter, not assertions"]
    status: fail
    signature: redefinition of symbol named 'sum'
    reason: >-
      The op promises to rename the new function on a clash, but it builds its symbol table only after it has
      inserted the first function, so that one keeps the name and the module is invalid.
    upstream: &source https://github.com/llvm/llvm-project/blob/07684b90dd342bb753795e6e855a408f28ed09c2/mlir/lib/Dialect/SCF/TransformOps/SCFTransformOps.cpp

  - cases: ["outline.yaml::renames-on-a-clash"]
    builds: ["interpreter, assertions"]
    status: crash
    signature: expected region to contain uniquely named symbol operations
    reason: The op builds its symbol table after it has inserted a function with a name that is taken.
    upstream: *source

  - cases: ["pipeline.yaml::refuses-an-interval-of-zero"]
    builds: [interpreter]
    status: crash
    signature: SIGFPE
    reason: Nothing tests that `iteration_interval` is positive, and the scheduler divides by it.
    upstream: *source

known-failures:
  - cases: ["outline.yaml::renames-on-a-clash"]
    builds: [interpreter]
    status: fail
    signature: redefinition of symbol named 'sum'
    reason: >-
      The op promises to rename the new function on a clash, but it builds its symbol table only after it has
      inserted the first function, so that one keeps the name and the module is invalid.
    upstream: https://github.com/llvm/llvm-project/blob/07684b90dd342bb753795e6e855a408f28ed09c2/mlir/lib/Dialect/SCF/TransformOps/SCFTransformOps.cpp

  - cases: ["pipeline.yaml::refuses-an-interval-of-zero"]
    builds: [interpreter]
    status: crash
    signature: SIGFPE
    reason: Nothing tests that `iteration_interval` is positive, and the scheduler divides by it.
    upstream: https://github.com/llvm/llvm-project/blob/07684b90dd342bb753795e6e855a408f28ed09c2/mlir/lib/Dialect/SCF/TransformOps/SCFTransformOps.cpp

known-failures:
  - cases: ["buffer_loop_hoisting.yaml::hoists-a-buffer-out-of-the-loop"]
    builds: ["iree-*"]
    status: fail
    signature: the script left the payload unchanged
    reason: >-
      In IREE's builds the op, like the pass buffer-loop-hoisting, moves no allocation and reports nothing. It moves only ops that
      implement AllocationOpInterface, which a tool has to register for the memref dialect.

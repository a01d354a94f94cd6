known-failures:
  - cases: ["make_loop_independent.yaml::bounds-the-pad-of-a-static-tensor"]
    builds: [interpreter]
    status: fail
    signature: does not match the inferred type
    reason: >-
      The new tensor.pad keeps the dynamic result type although its source and its padding are now static, so the IR does not verify.

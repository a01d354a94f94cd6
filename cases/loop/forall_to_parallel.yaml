description: loop.forall_to_parallel turns an scf.forall into an scf.parallel.
respell: true
requires: transform.loop.forall_to_parallel
cases:
  keeps-bounds-and-steps:
    payload-file: ../payloads/loop-forall.mlir
    transform: |
      %forall = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      %parallel = transform.loop.forall_to_parallel %forall : (!transform.any_op) -> !transform.any_op
      transform.annotate %parallel "converted" : !transform.any_op
    check: |
      CHECK: scf.parallel ({{.*}}) = (%c1, %c0) to (%c4, %c6) step (%c1{{[_0-9]*}}, %c2) {
      CHECK: } {converted}
    execute: true

  refuses-shared-outputs:
    payload-file: ../payloads/loop-forall-on-tensors.mlir
    transform: |
      %forall = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      %parallel = transform.loop.forall_to_parallel %forall : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.forall_to_parallel
        error: unsupported shared outputs (didn't bufferize?)

  refuses-another-loop:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %for = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %parallel = transform.loop.forall_to_parallel %for : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.forall_to_parallel
        error: expected the payload to be scf.forall

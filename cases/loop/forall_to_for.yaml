description: loop.forall_to_for turns an scf.forall into a nest of scf.for.
respell: true
cases:
  gives-one-loop-for-each-variable:
    payload-file: ../payloads/loop-forall.mlir
    transform: |
      %forall = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      %rows, %columns = transform.loop.forall_to_for %forall
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %rows "rows" : !transform.any_op
      transform.annotate %columns "columns" : !transform.any_op
    check: |
      CHECK: scf.for %[[I:.+]] = %c1{{[_0-9]*}} to %c4 step %c1{{[_0-9]*}} {
      CHECK: scf.for %[[J:.+]] = %c0 to %c6 step %c2 {
      CHECK-NEXT: memref.load %arg0[%[[I]], %[[J]]]
      CHECK: } {columns}
      CHECK-NEXT: } {rows}
    execute: true

  needs-a-result-for-each-variable:
    payload-file: ../payloads/loop-forall.mlir
    transform: |
      %forall = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.forall_to_for %forall : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.forall_to_for
        error: op expects as many results (1) as payload has induction variables (2)

  refuses-shared-outputs:
    payload-file: ../payloads/loop-forall-on-tensors.mlir
    transform: |
      %forall = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.forall_to_for %forall : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.forall_to_for
        error: unsupported shared outputs (didn't bufferize?)

  refuses-another-loop:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %for = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.forall_to_for %for : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.forall_to_for
        error: expected the payload to be scf.forall

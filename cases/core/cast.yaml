description: cast gives a handle another type, and tests the payload against it.
respell: true
cases:
  narrows-a-handle:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %typed = transform.cast %mul : !transform.any_op to !transform.op<"arith.mulf">
      transform.annotate %typed "seen" : !transform.op<"arith.mulf">
    python: |
      mul = structured.MatchOp.match_op_names(root, ["arith.mulf"])
      typed = transform.CastOp(transform.OperationType.get("arith.mulf"), mul)
      transform.AnnotateOp(typed, "seen")
    check: |
      CHECK-NOT: seen
      CHECK: arith.mulf {{.*}} {seen}
      CHECK-NOT: seen

  refuses-another-op:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %typed = transform.cast %mul : !transform.any_op to !transform.op<"scf.for">
    diagnostics:
      - at: transform.cast
        error: incompatible payload operation name
      - at: arith.mulf %sum
        note: payload operation

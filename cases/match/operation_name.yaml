description: match.operation_name succeeds on an op with one of the names.
respell: true
cases:
  takes-any-listed-name:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @matches(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["arith.mulf", "arith.subf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @matches in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "matched" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: matched
      CHECK: arith.mulf {{.*}} {matched}
      CHECK-NOT: matched
      CHECK: arith.subf {{.*}} {matched}
      CHECK-NOT: matched

  fails-on-another-name:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.operation_name %mul ["arith.addf"] : !transform.any_op
    diagnostics:
      - at: transform.match.operation_name
        error: wrong operation name

  needs-exactly-one-op:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.operation_name %none ["scf.for"] : !transform.any_op
    diagnostics:
      - at: transform.match.operation_name
        error: requires the operand handle to point to a single payload op

description: include runs a named sequence in place.
respell: true
cases:
  passes-arguments-and-results:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @price(%op: !transform.any_op {transform.readonly}, %cost: !transform.param<i64> {transform.readonly})
          -> !transform.any_op {
        transform.annotate %op "cost" = %cost : !transform.any_op, !transform.param<i64>
        %producer = transform.get_producer_of_operand %op[0] : (!transform.any_op) -> !transform.any_op
        transform.yield %producer : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
        %cost = transform.param.constant 4 : i64 -> !transform.param<i64>
        %producer = transform.include @price failures(propagate) (%mul, %cost)
            : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
        transform.annotate %producer "source" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK: arith.addf %arg0, %arg1 {source}
      CHECK-NEXT: arith.mulf {{.*}} {cost = 4 : i64}

  propagates-a-failure:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @fails(%op: !transform.any_op {transform.readonly}) {
        transform.match.operation_name %op ["scf.for"] : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.include @fails failures(propagate) (%root) : (!transform.any_op) -> ()
        transform.yield
      }
    diagnostics:
      - at: transform.match.operation_name
        error: wrong operation name

  suppresses-a-failure-and-goes-on:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @fails(%op: !transform.any_op {transform.readonly}) {
        %loop = transform.get_parent_op %op {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
        %count = transform.num_associations %loop : (!transform.any_op) -> !transform.param<i64>
        transform.annotate %op "reached" = %count : !transform.any_op, !transform.param<i64>
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.include @fails failures(suppress) (%mul) : (!transform.any_op) -> ()
        transform.yield
      }
    check: |
      CHECK: arith.mulf {{.*}} {reached = 0 : i64}

  refuses-an-unknown-sequence:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.include @missing failures(propagate) (%root) : (!transform.any_op) -> ()
    diagnostics:
      - at: transform.include
        error: does not reference a named transform sequence

  refuses-too-few-operands:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @takes_two(%a: !transform.any_op {transform.readonly},
          %b: !transform.any_op {transform.readonly}) {
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.include @takes_two failures(propagate) (%root) : (!transform.any_op) -> ()
        transform.yield
      }
    diagnostics:
      - at: transform.include
        error: incorrect number of operands for callee

description: get_producer_of_operand goes from an op to the op that defines one operand.
respell: true
cases:
  finds-the-producer:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %producer = transform.get_producer_of_operand %sub[1] : (!transform.any_op) -> !transform.any_op
      transform.annotate %producer "source" : !transform.any_op
    check: |
      CHECK-NOT: source
      CHECK: arith.mulf {{.*}} {source}
      CHECK-NOT: source

  fails-on-a-block-argument:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %producer = transform.get_producer_of_operand %mul[1] : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.get_producer_of_operand
        error: "could not find a producer for operand number: 1"

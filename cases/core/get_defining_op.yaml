description: get_defining_op goes from a value to the op that defines it.
respell: true
cases:
  finds-the-definition:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %value = transform.get_operand %sub[1] : (!transform.any_op) -> !transform.any_value
      %op = transform.get_defining_op %value : (!transform.any_value) -> !transform.any_op
      transform.annotate %op "source" : !transform.any_op
    check: |
      CHECK-NOT: source
      CHECK: arith.mulf {{.*}} {source}
      CHECK-NOT: source

  refuses-a-block-argument:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %value = transform.get_operand %mul[1] : (!transform.any_op) -> !transform.any_value
      %op = transform.get_defining_op %value : (!transform.any_value) -> !transform.any_op
    diagnostics:
      - at: transform.get_defining_op
        error: cannot get defining op of block argument

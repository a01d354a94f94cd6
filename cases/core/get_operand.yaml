description: get_operand goes from ops to their operands.
respell: true
cases:
  counts-from-the-end:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %value = transform.get_operand %sub[-2] : (!transform.any_op) -> !transform.any_value
      %op = transform.get_defining_op %value : (!transform.any_value) -> !transform.any_op
      transform.annotate %op "source" : !transform.any_op
    check: |
      CHECK-NOT: source
      CHECK: arith.addf %1, %arg0 {source}
      CHECK-NOT: source

  takes-all:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %values = transform.get_operand %sub[all] : (!transform.any_op) -> !transform.any_value
      %ops = transform.get_defining_op %values : (!transform.any_value) -> !transform.any_op
      transform.annotate %ops "source" : !transform.any_op
    check: |
      CHECK-NOT: source
      CHECK: arith.mulf {{.*}} {source}
      CHECK-NOT: source
      CHECK: arith.addf {{.*}} {source}
      CHECK-NOT: source

  takes-all-but-those-listed:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %values = transform.get_operand %sub[except(0)] : (!transform.any_op) -> !transform.any_value
      %ops = transform.get_defining_op %values : (!transform.any_value) -> !transform.any_op
      transform.annotate %ops "source" : !transform.any_op
    check: |
      CHECK-NOT: source
      CHECK: arith.mulf {{.*}} {source}
      CHECK-NOT: source

  refuses-a-missing-operand:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %value = transform.get_operand %sub[2] : (!transform.any_op) -> !transform.any_value
    diagnostics:
      - at: transform.get_operand
        error: position overflow 2 (updated from 2) for maximum 2

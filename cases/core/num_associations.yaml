description: num_associations counts what a handle or param holds.
respell: true
cases:
  counts-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %ops = transform.structured.match ops{["arith.addf", "arith.subf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %ops : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %func "count" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {count = 3 : i64}

  counts-an-empty-handle:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %ops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %ops : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %func "count" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {count = 0 : i64}

  refuses-a-narrower-result:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %count = transform.num_associations %root : (!transform.any_op) -> !transform.param<i32>
    diagnostics:
      - at: transform.num_associations
        error: expected the type of the parameter attribute ('i64') to match the parameter type ('i32')

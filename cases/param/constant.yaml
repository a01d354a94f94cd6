description: param.constant makes a param from an attribute.
respell: true
cases:
  holds-an-integer:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.param.constant -12 : i64 -> !transform.param<i64>
      transform.annotate %mul "size" = %size : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: arith.mulf {{.*}} {size = -12 : i64}

  holds-any-attribute:
    description: An array is one value, not several.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %order = transform.param.constant ["rows", "columns"] -> !transform.any_param
      transform.annotate %mul "order" = %order : !transform.any_op, !transform.any_param
    check: |
      CHECK: arith.mulf {{.*}} {order = ["rows", "columns"]}

  holds-a-type:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %type = transform.param.constant f16 -> !transform.type
      transform.annotate %mul "narrow" = %type : !transform.any_op, !transform.type
    check: |
      CHECK: arith.mulf {{.*}} {narrow = f16}

  refuses-an-integer-of-another-width:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %size = transform.param.constant true -> !transform.param<i64>
    diagnostics:
      - at: transform.param.constant
        error: expected the type of the parameter attribute ('i1') to match the parameter type ('i64')

  refuses-a-string-as-an-integer:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %size = transform.param.constant "four" -> !transform.param<i64>
    diagnostics:
      - at: transform.param.constant
        error: expected parameter to be an integer attribute

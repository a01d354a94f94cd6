description: verify runs the verifier on payload ops.
respell: true
cases:
  accepts-valid-ir:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.verify %func : !transform.any_op
    unchanged: true

  stops-at-invalid-ir:
    description: The annotation gives an index constant a value of another type.
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %constants = transform.structured.match ops{["arith.constant"]} attributes {value = 6 : index} in %root
          : (!transform.any_op) -> !transform.any_op
      %wrong = transform.param.constant true -> !transform.any_param
      transform.annotate %constants "value" = %wrong : !transform.any_op, !transform.any_param
      transform.verify %constants : !transform.any_op
    diagnostics:
      - at: "%c6 ="
        error: failed to verify that all of {value, result} have same type
      - at: transform.verify
        error: failed to verify payload op

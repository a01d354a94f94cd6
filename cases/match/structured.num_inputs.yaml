description: num_inputs captures how many inputs a Linalg op has.
respell: true
cases:
  counts-the-inputs:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.param<i64> {
      ^bb0(%op: !transform.any_op):
        %count = transform.match.structured.num_inputs %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %count : !transform.param<i64>
      }
      transform.annotate %target "inputs" = %captured : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matmul {inputs = 2 : i64}

  counts-a-scalar-as-an-input:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.param<i64> {
      ^bb0(%op: !transform.any_op):
        %count = transform.match.structured.num_inputs %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %count : !transform.param<i64>
      }
      transform.annotate %target "inputs" = %captured : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.fill {inputs = 1 : i64}

description: num_inits captures how many inits a Linalg op has.
respell: true
cases:
  counts-the-inits:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.param<i64> {
      ^bb0(%op: !transform.any_op):
        %count = transform.match.structured.num_inits %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %count : !transform.param<i64>
      }
      transform.annotate %target "inits" = %captured : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matmul {inits = 1 : i64}

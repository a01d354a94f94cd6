description: match.structured.result captures a result of a Linalg op, or its user.
respell: true
cases:
  captures-the-value:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.any_value {
      ^bb0(%op: !transform.any_op):
        %value = transform.match.structured.result %op[0] : (!transform.any_op) -> !transform.any_value
        transform.match.structured.yield %value : !transform.any_value
      }
      %definer = transform.get_defining_op %captured : (!transform.any_value) -> !transform.any_op
      transform.annotate %definer "matched" : !transform.any_op
    check: |
      CHECK-NOT: matched
      CHECK: linalg.matmul {matched}
      CHECK-NOT: matched

  captures-the-single-user:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %user = transform.match.structured.result %op[0] single : (!transform.any_op) -> !transform.any_op
        transform.match.structured.yield %user : !transform.any_op
      }
      transform.annotate %captured "matched" : !transform.any_op
    check: |
      CHECK-NOT: matched
      CHECK: attrs = {matched, square}
      CHECK-NOT: matched

  captures-one-of-several-users:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.generic"]} attributes {transpose} in %root
          : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %user = transform.match.structured.result %op[0] any : (!transform.any_op) -> !transform.any_op
        transform.match.structured.yield %user : !transform.any_op
      }
      %count = transform.num_associations %captured : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %target "users" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attrs = {transpose, users = 1 : i64}

  fails-on-several-users:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.generic"]} attributes {transpose} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %user = transform.match.structured.result %op[0] single : (!transform.any_op) -> !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.result
        error: more than one result user with single user requested

  fails-on-a-missing-result:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %value = transform.match.structured.result %op[1] : (!transform.any_op) -> !transform.any_value
      }
    diagnostics:
      - at: transform.match.structured.result
        error: position 1 overflows the number of results(ints) of the payload operation

description: match.structured succeeds on a Linalg op that meets the predicates in its body.
respell: true
cases:
  takes-every-linalg-op:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
        }
        transform.yield %candidate : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @matches in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "matched" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: matched
      CHECK: linalg.fill {matched}
      CHECK-NOT: matched
      CHECK: linalg.matmul {matched}
      CHECK-NOT: matched
      CHECK: attrs = {matched, square}
      CHECK-NOT: matched
      CHECK: attrs = {matched, transpose}
      CHECK-NOT: matched
      CHECK: attrs = {matched, row_sum}
      CHECK-NOT: matched

  needs-all-predicates-to-hold:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.dim %op[0, 1] {parallel} : !transform.any_op
          transform.match.structured.dim %op[-1] {reduction} : !transform.any_op
        }
        transform.yield %candidate : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @matches in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "matched" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: matched
      CHECK: linalg.matmul {matched}
      CHECK-NOT: matched

  fails-on-another-op:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
      }
    diagnostics:
      - at: transform.match.structured
        error: expected a Linalg op

  keeps-what-was-captured-before-a-suppressed-failure:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %before, %after = transform.match.structured failures(suppress) %target
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>) {
      ^bb0(%op: !transform.any_op):
        %rank = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.dim %op[all] {parallel} : !transform.any_op
        %inputs = transform.match.structured.num_inputs %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %rank, %inputs : !transform.param<i64>, !transform.param<i64>
      }
      %count = transform.num_associations %after : (!transform.param<i64>) -> !transform.param<i64>
      transform.annotate %target "before" = %before : !transform.any_op, !transform.param<i64>
      transform.annotate %target "captured_after" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matmul {before = 3 : i64, captured_after = 0 : i64}

  refuses-a-body-that-changes-the-payload:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.annotate %op "seen" : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured
        error: expects nested operations to implement MatchOpInterface

  a-predicate-cannot-stand-alone:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %rank = transform.match.structured.rank %root : (!transform.any_op) -> !transform.param<i64>
    diagnostics:
      - at: transform.match.structured.rank
        error: expects parent op to be 'transform.match.structured'

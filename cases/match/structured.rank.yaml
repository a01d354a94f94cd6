description: match.structured.rank captures how many loops a Linalg op has.
respell: true
cases:
  counts-loops-not-result-dimensions:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.param<i64> {
      ^bb0(%op: !transform.any_op):
        %rank = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %rank : !transform.param<i64>
      }
      transform.annotate %target "rank" = %captured : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.matmul {rank = 3 : i64}

  selects-ops-by-rank:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          %rank = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
          %two = transform.param.constant 2 : i64 -> !transform.param<i64>
          transform.match.param.cmpi eq %rank, %two : !transform.param<i64>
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
      CHECK: attrs = {matched, square}
      CHECK-NOT: matched
      CHECK: attrs = {matched, transpose}
      CHECK-NOT: matched
      CHECK: attrs = {matched, row_sum}
      CHECK-NOT: matched

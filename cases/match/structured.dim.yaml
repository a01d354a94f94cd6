description: match.structured.dim tests the loops of a Linalg op, and captures their extents.
respell: true
cases:
  finds-ops-with-only-parallel-loops:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.dim %op[all] {parallel} : !transform.any_op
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

  finds-ops-whose-last-loop-reduces:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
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
      CHECK: attrs = {matched, row_sum}
      CHECK-NOT: matched

  captures-extents-in-the-order-listed:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.param<i64> {
      ^bb0(%op: !transform.any_op):
        %sizes = transform.match.structured.dim %op[2, 0] : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %sizes : !transform.param<i64>
      }
      %slots = transform.structured.match ops{["func.func"]} attributes {slot} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %slots "extent" = %captured : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: @first() attributes {extent = 8 : i64,
      CHECK: @second() attributes {extent = 4 : i64,

  captures-all-but-those-listed:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.param<i64> {
      ^bb0(%op: !transform.any_op):
        %sizes = transform.match.structured.dim %op[except(0)] : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %sizes : !transform.param<i64>
      }
      %slots = transform.structured.match ops{["func.func"]} attributes {slot} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.annotate %slots "extent" = %captured : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: @first() attributes {extent = 6 : i64,
      CHECK: @second() attributes {extent = 8 : i64,

  fails-on-a-loop-of-the-other-kind:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.dim %op[all] {parallel} : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.dim
        error: "expects dimension #2 to be parallel"

  fails-on-a-missing-loop:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.dim %op[-4] : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.dim
        error: position underflow -1 (updated from -4)

  fails-on-a-loop-named-twice:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.dim %op[2, -1] : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.dim
        error: repeated position 2 (updated from -1)

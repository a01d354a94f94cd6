description: match.structured.body tests what the body of a Linalg op computes.
respell: true
cases:
  finds-a-contraction:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.body %op {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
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

  finds-a-reduction:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.body %op {reduction_position = 0} : !transform.any_op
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

  finds-a-passthrough:
    description: A fill forwards its scalar, and a transpose its element.
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.body %op {passthrough} : !transform.any_op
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
      CHECK: attrs = {matched, transpose}
      CHECK-NOT: matched

  finds-elementwise-ops:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.body %op {elementwise} : !transform.any_op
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

  fails-on-a-contraction-of-other-ops:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.body %op {contraction = ["arith.muli", "arith.addi"]} : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.body
        error: "contraction: expected reduction/elementwise op kind not satisfied"

  fails-on-what-is-no-reduction:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.generic"]} attributes {square} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.body %op {reduction_position = 0} : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.body
        error: could not match reduction

  a-contraction-needs-two-names:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.body %op {contraction = ["arith.mulf"]} : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.body
        error: to contain two elements

description: match.structured.init tests and captures the inits of a Linalg op.
respell: true
cases:
  finds-inits-that-are-written-through-a-permutation:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.init %op[all] {permutation} : !transform.any_op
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

  captures-the-producer:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %producer = transform.match.structured.init %op[0] {projected_permutation}
            : (!transform.any_op) -> !transform.any_op
        transform.match.structured.yield %producer : !transform.any_op
      }
      transform.annotate %captured "matched" : !transform.any_op
    check: |
      CHECK-NOT: matched
      CHECK: linalg.fill {matched}
      CHECK-NOT: matched

  captures-the-indexing-map:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.affine_map {
      ^bb0(%op: !transform.any_op):
        %map = transform.match.structured.init %op[0] : (!transform.any_op) -> !transform.affine_map
        transform.match.structured.yield %map : !transform.affine_map
      }
      transform.annotate %target "result" = %captured : !transform.any_op, !transform.affine_map
    check: |
      CHECK: #[[MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
      CHECK: linalg.matmul {result = #[[MAP]]}

  fails-on-a-reduced-init:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.init %op[0] {permutation} : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.init
        error: "the indexing map for output(init) #0 is not a permutation"

  fails-on-a-missing-init:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.init %op[1] : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.init
        error: position overflow 1 (updated from 1) for maximum 1

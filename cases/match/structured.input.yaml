description: match.structured.input tests and captures the inputs of a Linalg op.
respell: true
cases:
  finds-inputs-that-are-read-through-a-permutation:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      transform.named_sequence @matches(%candidate: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.structured %candidate : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.input %op[all] {permutation} : !transform.any_op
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
      CHECK: attrs = {matched, square}
      CHECK-NOT: matched
      CHECK: attrs = {matched, transpose}
      CHECK-NOT: matched
      CHECK: attrs = {matched, row_sum}
      CHECK-NOT: matched

  captures-the-producer:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.generic"]} attributes {square} in %root
          : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %producer = transform.match.structured.input %op[0] : (!transform.any_op) -> !transform.any_op
        transform.match.structured.yield %producer : !transform.any_op
      }
      transform.annotate %captured "matched" : !transform.any_op
    check: |
      CHECK-NOT: matched
      CHECK: linalg.matmul {matched}
      CHECK-NOT: matched

  captures-the-value:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.any_value {
      ^bb0(%op: !transform.any_op):
        %value = transform.match.structured.input %op[-1] : (!transform.any_op) -> !transform.any_value
        transform.match.structured.yield %value : !transform.any_value
      }
      %type = transform.get_type %captured : (!transform.any_value) -> !transform.type
      transform.annotate %target "rhs" = %type : !transform.any_op, !transform.type
    check: |
      CHECK: linalg.matmul {rhs = tensor<8x6xf16>}

  captures-the-indexing-map:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %captured = transform.match.structured %target : (!transform.any_op) -> !transform.affine_map {
      ^bb0(%op: !transform.any_op):
        %map = transform.match.structured.input %op[1] : (!transform.any_op) -> !transform.affine_map
        transform.match.structured.yield %map : !transform.affine_map
      }
      transform.annotate %target "rhs" = %captured : !transform.any_op, !transform.affine_map
    check: |
      CHECK: #[[MAP:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
      CHECK: linalg.matmul {rhs = #[[MAP]]}

  fails-on-a-sliding-window:
    payload-file: ../payloads/match-strided-convolution.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.match.structured.input %op[0] {projected_permutation} : !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.input
        error: "the indexing map for input #0 is not a projected permutation"

  fails-to-capture-the-producer-of-an-argument:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.match.structured %target : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        %producer = transform.match.structured.input %op[0] : (!transform.any_op) -> !transform.any_op
      }
    diagnostics:
      - at: transform.match.structured.input
        error: "input #0 is not produced by an operation"

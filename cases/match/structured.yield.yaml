description: match.structured.yield hands what the body captured to match.structured.
respell: true
cases:
  yields-ops-values-and-params:
    payload-file: ../payloads/match-layer.mlir
    transform: |
      %target = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %fill, %input, %rank = transform.match.structured %target
          : (!transform.any_op) -> (!transform.any_op, !transform.any_value, !transform.param<i64>) {
      ^bb0(%op: !transform.any_op):
        %producer = transform.match.structured.init %op[0] : (!transform.any_op) -> !transform.any_op
        %lhs = transform.match.structured.input %op[0] : (!transform.any_op) -> !transform.any_value
        %loops = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
        transform.match.structured.yield %producer, %lhs, %loops
            : !transform.any_op, !transform.any_value, !transform.param<i64>
      }
      %type = transform.get_type %input : (!transform.any_value) -> !transform.type
      transform.annotate %fill "input" = %type : !transform.any_op, !transform.type
      transform.annotate %fill "rank" = %rank : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: linalg.fill {input = tensor<4x8xf16>, rank = 3 : i64}

description: match.param.cmpi compares integer params as signed numbers.
respell: true
cases:
  keeps-the-ops-that-compare-so:
    description: The ops have 1, 2 and 3 operands, and each count is compared with 2.
    payload: |
      func.func @counts(%a: f32) -> f32 {
        %one = arith.negf %a {holds = "no"} : f32
        %two = arith.addf %one, %a {holds = "no"} : f32
        %three = math.fma %one, %two, %a {holds = "no"} : f32
        return %three : f32
      }
    transform: |
      transform.named_sequence @matches(%op: !transform.any_op {transform.readonly})
          -> (!transform.any_op, !transform.any_param) {
        transform.match.operation_name %op ["arith.negf", "arith.addf", "math.fma"] : !transform.any_op
        %operands = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
        %count = transform.num_associations %operands : (!transform.any_value) -> !transform.param<i64>
        %two = transform.param.constant 2 : i64 -> !transform.param<i64>
        transform.match.param.cmpi ${predicate} %count, %two : !transform.param<i64>
        %yes = transform.param.constant "yes" -> !transform.any_param
        transform.yield %op, %yes : !transform.any_op, !transform.any_param
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found, %yes = transform.collect_matching @matches in %root
            : (!transform.any_op) -> (!transform.any_op, !transform.any_param)
        transform.annotate %found "holds" = %yes : !transform.any_op, !transform.any_param
        transform.yield
      }
    check: |
      CHECK: arith.negf {{.*}} {holds = "${one}"}
      CHECK: arith.addf {{.*}} {holds = "${two}"}
      CHECK: math.fma {{.*}} {holds = "${three}"}
    params:
      predicate: [eq, ne, lt, le, gt, ge]
      one: "'yes' if predicate == 'ne' or predicate == 'lt' or predicate == 'le' else 'no'"
      two: "'yes' if predicate == 'eq' or predicate == 'le' or predicate == 'ge' else 'no'"
      three: "'yes' if predicate == 'ne' or predicate == 'gt' or predicate == 'ge' else 'no'"

  compares-with-sign:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %negative = transform.param.constant -1 : i64 -> !transform.param<i64>
      %positive = transform.param.constant 1 : i64 -> !transform.param<i64>
      transform.match.param.cmpi gt %negative, %positive : !transform.param<i64>
    diagnostics:
      - at: transform.match.param.cmpi
        error: expected parameter to be greater than 1, got -1

  refuses-params-of-different-lengths:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %one = transform.num_associations %root : (!transform.any_op) -> !transform.param<i64>
      %two = transform.merge_handles %one, %one : !transform.param<i64>
      transform.match.param.cmpi eq %one, %two : !transform.param<i64>
    diagnostics:
      - at: transform.match.param.cmpi
        error: parameters have different payload lengths (1 vs 2)

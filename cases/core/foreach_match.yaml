description: foreach_match walks the root, and runs the action of the first matcher that takes each op.
respell: true
cases:
  runs-the-action-of-the-first-match:
    description: The second matcher would take the product too.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["arith.mulf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @is_not_a_sum(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["arith.mulf", "arith.subf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @mark_first(%op: !transform.any_op {transform.readonly}) {
        transform.annotate %op "first" : !transform.any_op
        transform.yield
      }
      transform.named_sequence @mark_second(%op: !transform.any_op {transform.readonly}) {
        transform.annotate %op "second" : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated = transform.foreach_match in %func @is_product -> @mark_first, @is_not_a_sum -> @mark_second
            : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    check: |
      CHECK: arith.mulf {{.*}} {first}
      CHECK-NEXT: arith.addf %1, %arg0 : f32
      CHECK-NEXT: arith.subf {{.*}} {second}

  does-not-visit-the-root:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @any(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
        transform.annotate %op "seen" : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated = transform.foreach_match in %func @any -> @mark : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    check: |
      CHECK: func.func @chain({{.*}}) -> f32 {
      CHECK-NEXT: arith.addf {{.*}} {seen}

  visits-the-root-with-restrict-root:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_function(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["func.func"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
        transform.annotate %op "seen" : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated = transform.foreach_match restrict_root in %func @is_function -> @mark
            : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: seen
      CHECK: func.func @chain({{.*}} attributes {seen}
      CHECK-NOT: seen

  forwards-inputs-and-results:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly}, %cost: !transform.param<i64> {transform.readonly})
          -> (!transform.any_op, !transform.param<i64>) {
        transform.match.operation_name %op ["arith.mulf"] : !transform.any_op
        transform.yield %op, %cost : !transform.any_op, !transform.param<i64>
      }
      transform.named_sequence @price(%op: !transform.any_op {transform.readonly}, %cost: !transform.param<i64> {transform.readonly})
          -> !transform.any_op {
        transform.annotate %op "cost" = %cost : !transform.any_op, !transform.param<i64>
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %cost = transform.param.constant 4 : i64 -> !transform.param<i64>
        %updated, %priced = transform.foreach_match in %func, %cost @is_product -> @price
            : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
        transform.annotate %priced "returned" : !transform.any_op
        transform.yield
      }
    diagnostics:
      not foreach-match-forwards: [{at: foreach_match, error: "expected valid '@'-identifier"}]
      else: []
    check: |
      CHECK-NOT: cost
      CHECK: arith.mulf {{.*}} {cost = 4 : i64, returned}
      CHECK-NOT: cost

  flattens-results-of-several-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["arith.mulf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @users(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        %users = transform.get_consumers_of_result %op[0] : (!transform.any_op) -> !transform.any_op
        transform.yield %users : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated, %users = transform.foreach_match flatten_results in %func @is_product -> @users
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        transform.annotate %users "user" : !transform.any_op
        transform.yield
      }
    diagnostics:
      not foreach-match-forwards: [{at: foreach_match, error: "expected 'in'"}]
      else: []
    check: |
      CHECK-NOT: user
      CHECK: arith.addf %1, %arg0 {user}
      CHECK-NOT: user
      CHECK: arith.subf {{.*}} {user}
      CHECK-NOT: user

  reports-a-failed-action:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["arith.mulf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @fails(%op: !transform.any_op {transform.readonly}) {
        transform.match.operation_empty %op : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated = transform.foreach_match in %func @is_product -> @fails : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    diagnostics:
      iree-20240226.813: [{at: transform.match.operation_empty, error: operation is not empty}]
      else:
        - at: transform.foreach_match
          error: actions failed
        - at: transform.named_sequence @fails
          note: "failed action: operation is not empty"
          count: 1

  refuses-a-matcher-that-changes-the-payload:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @marks(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.annotate %op "seen" : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @nothing(%op: !transform.any_op {transform.readonly}) {
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated = transform.foreach_match in %func @marks -> @nothing : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    diagnostics:
      - at: transform.annotate
        error: expected operations in the match part to implement MatchOpInterface

  refuses-an-action-with-other-arguments:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @yields_nothing(%op: !transform.any_op {transform.readonly}) {
        transform.yield
      }
      transform.named_sequence @takes_one(%op: !transform.any_op {transform.readonly}) {
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %updated = transform.foreach_match in %root @yields_nothing -> @takes_one
            : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    diagnostics:
      - at: transform.foreach_match
        error: mismatching number of matcher results and action arguments

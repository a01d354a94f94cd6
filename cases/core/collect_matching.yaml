description: collect_matching gathers what a matcher yields for each op under the root.
respell: true
cases:
  collects-the-ops-that-match:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_additive(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %op ["arith.addf", "arith.subf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @is_additive in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "additive" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: additive
      CHECK: arith.addf {{.*}} {additive}
      CHECK-NOT: additive
      CHECK: arith.addf {{.*}} {additive}
      CHECK-NOT: additive
      CHECK: arith.subf {{.*}} {additive}
      CHECK-NOT: additive

  collects-each-result-of-a-chain-matcher:
    description: Only the second sum takes a product as its first operand.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @is_multiply_add(%add: !transform.any_op {transform.readonly})
          -> (!transform.any_op, !transform.any_op) {
        transform.match.operation_name %add ["arith.addf"] : !transform.any_op
        %mul = transform.get_producer_of_operand %add[0] : (!transform.any_op) -> !transform.any_op
        transform.yield %mul, %add : !transform.any_op, !transform.any_op
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %muls, %adds = transform.collect_matching @is_multiply_add in %root
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        transform.annotate %muls "head" : !transform.any_op
        transform.annotate %adds "tail" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK: arith.addf %arg0, %arg1 : f32
      CHECK-NEXT: arith.mulf {{.*}} {head}
      CHECK-NEXT: arith.addf {{.*}} {tail}

  refuses-an-unknown-matcher:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %found = transform.collect_matching @missing in %root : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.collect_matching
        error: unresolved matcher symbol @missing

description: apply_patterns rewrites the inside of the target greedily.
respell: true
cases:
  folds-and-removes-dead-ops-without-patterns:
    payload-file: ../payloads/scalar-redundant.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %func {
      } : !transform.any_op
    python: |
      func = structured.MatchOp.match_op_names(root, ["func.func"])
      transform.ApplyPatternsOp(func)
    check: |
      CHECK: func.func @redundant
      CHECK-NEXT: %[[A:.+]] = arith.muli
      CHECK-NEXT: %[[B:.+]] = arith.muli
      CHECK-NEXT: arith.shli %[[A]], %[[B]]

  merges-equal-ops-with-apply-cse:
    payload-file: ../payloads/scalar-redundant.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %func {
      } {apply_cse} : !transform.any_op
    check: |
      CHECK: func.func @redundant
      CHECK-NEXT: %[[P:.+]] = arith.muli
      CHECK-NEXT: arith.shli %[[P]], %[[P]]

  fails-if-it-does-not-converge-in-time:
    description: One iteration that changes something cannot show a fixed point.
    payload-file: ../payloads/scalar-redundant.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %func {
      } {apply_cse, max_iterations = 1} : !transform.any_op
    diagnostics:
      not apply-patterns-limits: []
      else:
        - at: func.func @redundant
          error: greedy pattern application failed
    ignored:
      not apply-patterns-limits: [max_iterations]
      else: null
    check: |
      CHECK: arith.muli
      CHECK-NOT: arith.muli

  refuses-an-op-that-is-no-pattern-set:
    payload-file: ../payloads/scalar-redundant.mlir
    transform: |
      transform.apply_patterns to %root {
        transform.verify %root : !transform.any_op
      } : !transform.any_op
    diagnostics:
      - at: transform.apply_patterns
        error: expected children ops to implement PatternDescriptorOpInterface

description: alternatives tries its regions in turn, and undoes those that fail.
respell: true
cases:
  keeps-the-first-that-succeeds:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.alternatives %func : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        transform.annotate %scope "first" : !transform.any_op
      }, {
      ^bb0(%scope: !transform.any_op):
        transform.annotate %scope "second" : !transform.any_op
      }
    check: |
      CHECK: func.func @chain({{.*}} attributes {first} {

  undoes-a-failed-attempt:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.alternatives %func : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        transform.annotate %scope "first" : !transform.any_op
        transform.match.operation_name %scope ["scf.for"] : !transform.any_op
      }, {
      ^bb0(%scope: !transform.any_op):
        transform.annotate %scope "second" : !transform.any_op
      }
    check: |
      CHECK: func.func @chain({{.*}} attributes {second} {
    execute: true

  returns-the-handles-of-the-winner:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %found = transform.alternatives %func : !transform.any_op -> !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        %sub = transform.structured.match ops{["arith.subf"]} in %scope : (!transform.any_op) -> !transform.any_op
        transform.match.operation_empty %sub : !transform.any_op
        transform.yield %sub : !transform.any_op
      }, {
      ^bb0(%scope: !transform.any_op):
        %mul = transform.structured.match ops{["arith.mulf"]} in %scope : (!transform.any_op) -> !transform.any_op
        transform.yield %mul : !transform.any_op
      }
      transform.annotate %found "winner" : !transform.any_op
    check: |
      CHECK-NOT: winner
      CHECK: arith.mulf {{.*}} {winner}
      CHECK-NOT: winner

  fails-when-all-fail:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.alternatives %func : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        transform.match.operation_name %scope ["scf.for"] : !transform.any_op
      }
    diagnostics:
      - at: transform.alternatives
        error: all alternatives failed

  stops-at-a-definite-failure:
    description: Only a silenceable failure leads to the next region.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.alternatives %func : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        %adds = transform.structured.match ops{["arith.addf"]} in %scope : (!transform.any_op) -> !transform.any_op
        transform.match.operation_name %adds ["arith.addf"] : !transform.any_op
      }, {
      ^bb0(%scope: !transform.any_op):
      }
    diagnostics:
      - at: transform.match.operation_name
        error: requires the operand handle to point to a single payload op

  refuses-a-scope-that-is-not-isolated:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.alternatives %loop : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
      }
    diagnostics:
      - at: transform.alternatives
        error: only isolated-from-above ops can be alternative scopes

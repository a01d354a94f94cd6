description: The interpreter's own rules for handles, failures, libraries and entry points.
respell: true
cases:
  a-consumed-handle-is-dead:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %loop : !transform.any_op
      transform.annotate %loop "late" : !transform.any_op
    diagnostics:
      - at: transform.annotate
        error: uses a handle invalidated by a previously executed transform op

  consuming-kills-other-handles-to-the-op:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      %alias = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %loop : !transform.any_op
      transform.annotate %alias "late" : !transform.any_op
    diagnostics:
      - at: transform.annotate
        error: uses a handle invalidated by a previously executed transform op
      - at: transform.loop.promote_if_one_iteration
        note: "invalidated by this transform op that consumes its operand #0"

  consuming-kills-handles-to-nested-ops:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %loop : !transform.any_op
      transform.annotate %mul "late" : !transform.any_op
    diagnostics:
      - at: transform.annotate
        error: uses a handle invalidated by a previously executed transform op
      - at: arith.mulf %x
        note: nested payload op

  consuming-kills-handles-to-nested-values:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %square = transform.get_result %mul[0] : (!transform.any_op) -> !transform.any_value
      transform.loop.promote_if_one_iteration %loop : !transform.any_op
      %late = transform.get_defining_op %square : (!transform.any_value) -> !transform.any_op
    diagnostics:
      - at: transform.get_defining_op
        error: uses a handle invalidated by a previously executed transform op

  consuming-spares-handles-to-enclosing-ops:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %outer = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      %inner = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %inner {factor = 2} : !transform.any_op
      transform.annotate %outer "alive" : !transform.any_op
    check: |
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
      CHECK: } {alive, outer}
    execute: true

  a-handle-is-consumed-only-once:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      transform.sequence %root : !transform.any_op failures(propagate) {
      ^bb0(%scope: !transform.any_op):
        %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %scope
            : (!transform.any_op) -> !transform.any_op
        transform.loop.promote_if_one_iteration %loop : !transform.any_op
        transform.loop.promote_if_one_iteration %loop : !transform.any_op
      }
    diagnostics:
      - at: transform.structured.match
        error: "result #0 has more than one potential consumer"

  a-consumed-handle-may-not-hold-an-op-twice:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      %twice = transform.merge_handles %loop, %loop : !transform.any_op
      transform.loop.promote_if_one_iteration %twice : !transform.any_op
    diagnostics:
      - at: transform.loop.promote_if_one_iteration
        error: "a handle passed as operand #0 and consumed by this operation points to a payload entity more than once"

  an-included-sequence-consumes-for-its-caller:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      transform.named_sequence @promote(%loop: !transform.any_op {transform.consumed}) {
        transform.loop.promote_if_one_iteration %loop : !transform.any_op
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
            : (!transform.any_op) -> !transform.any_op
        transform.include @promote failures(propagate) (%loop) : (!transform.any_op) -> ()
        transform.annotate %loop "late" : !transform.any_op
        transform.yield
      }
    diagnostics:
      - at: transform.annotate
        error: uses a handle invalidated by a previously executed transform op

  a-param-outlives-the-op-that-it-came-from:
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %loop = transform.structured.match ops{["scf.for"]} attributes {inner} in %root
          : (!transform.any_op) -> !transform.any_op
      %count = transform.num_associations %loop : (!transform.any_op) -> !transform.param<i64>
      transform.loop.unroll %loop {factor = 2} : !transform.any_op
      transform.annotate %func "unrolled" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: attributes {unrolled = 1 : i64}
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf
      CHECK: arith.mulf
      CHECK-NOT: arith.mulf

  a-handle-follows-a-replaced-op:
    description: Canonicalization replaces the second sum with a new one.
    payload: |
      func.func @shift(%a: i32) -> i32 {
        %c3 = arith.constant 3 : i32
        %c4 = arith.constant 4 : i32
        %first = arith.addi %a, %c3 : i32
        %second = arith.addi %first, %c4 {last} : i32
        return %second : i32
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %last = transform.structured.match ops{["arith.addi"]} attributes {last} in %root
          : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %func {
        transform.apply_patterns.canonicalization
      } : !transform.any_op
      transform.annotate %last "followed" : !transform.any_op
    check: |
      CHECK: %[[C7:.+]] = arith.constant 7
      CHECK-NEXT: arith.addi %arg0, %[[C7]] {followed}

  a-typed-handle-is-checked:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %loops = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    diagnostics:
      - at: transform.structured.match
        error: incompatible payload operation name

  an-op-on-an-empty-handle-does-nothing:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %none : !transform.any_op
    unchanged: true

  a-silenceable-failure-ends-the-entry-point:
    description: The second failure is never reached.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.match.operation_name %root ["scf.for"] : !transform.any_op
      transform.match.operation_empty %root : !transform.any_op
    diagnostics:
      - at: transform.match.operation_name
        error: wrong operation name

  a-definite-failure-cannot-be-suppressed:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.sequence %adds : !transform.any_op failures(suppress) {
      ^bb0(%ops: !transform.any_op):
        transform.match.operation_name %ops ["arith.addf"] : !transform.any_op
      }
    diagnostics:
      - at: transform.match.operation_name
        error: requires the operand handle to point to a single payload op

  a-suppressed-failure-undoes-nothing:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.sequence %mul : !transform.any_op failures(suppress) {
      ^bb0(%outer: !transform.any_op):
        transform.sequence %outer : !transform.any_op failures(propagate) {
        ^bb0(%op: !transform.any_op):
          transform.annotate %op "before" : !transform.any_op
          transform.match.operation_empty %op : !transform.any_op
          transform.annotate %op "unreached" : !transform.any_op
        }
      }
    check: |
      CHECK: arith.mulf {{.*}} {before}

  a-failed-op-gives-empty-handles:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.sequence %mul : !transform.any_op failures(suppress) {
      ^bb0(%op: !transform.any_op):
        %parts:2 = transform.split_handle %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        %count = transform.num_associations %parts#0 : (!transform.any_op) -> !transform.param<i64>
        transform.annotate %op "held" = %count : !transform.any_op, !transform.param<i64>
      }
    check: |
      CHECK: arith.mulf {{.*}} {held = 0 : i64}

  a-definite-failure-in-a-matcher-ends-the-walk:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @broken(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
        %twice = transform.merge_handles %op, %op : !transform.any_op
        transform.match.operation_name %twice ["arith.mulf"] : !transform.any_op
        transform.yield %op : !transform.any_op
      }
      transform.named_sequence @nothing(%op: !transform.any_op {transform.readonly}) {
        transform.yield
      }
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %updated = transform.foreach_match in %func @broken -> @nothing : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    diagnostics:
      - at: transform.match.operation_name
        error: requires the operand handle to point to a single payload op

  a-library-defines-a-declared-sequence:
    payload-file: ../payloads/scalar-chain.mlir
    library: |
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
          transform.annotate %op "from_library" : !transform.any_op
          transform.yield
        }
      }
    transform: |
      transform.named_sequence private @mark(!transform.any_op {transform.readonly})
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.include @mark failures(propagate) (%mul) : (!transform.any_op) -> ()
        transform.yield
      }
    check: |
      CHECK-NOT: from_library
      CHECK: arith.mulf {{.*}} {from_library}
      CHECK-NOT: from_library

  a-library-supplies-a-matcher:
    payload-file: ../payloads/scalar-chain.mlir
    library: |
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
          transform.match.operation_name %op ["arith.mulf"] : !transform.any_op
          transform.yield %op : !transform.any_op
        }
      }
    transform: |
      transform.named_sequence private @is_product(!transform.any_op {transform.readonly}) -> !transform.any_op
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %found = transform.collect_matching @is_product in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %found "found" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: found
      CHECK: arith.mulf {{.*}} {found}
      CHECK-NOT: found

  a-declaration-must-agree-with-the-library:
    payload-file: ../payloads/scalar-chain.mlir
    library: |
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
          transform.yield
        }
      }
    transform: |
      transform.named_sequence private @mark(!transform.any_value {transform.readonly})
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    diagnostics:
      - error: external definition has a mismatching signature
      - error: failed to merge symbols

  a-declaration-without-a-library-cannot-run:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence private @mark(!transform.any_op {transform.readonly})
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.include @mark failures(propagate) (%root) : (!transform.any_op) -> ()
        transform.yield
      }
    diagnostics:
      - at: transform.include
        error: unresolved external named sequence

  the-entry-point-can-be-chosen:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @other(%root: !transform.any_op) {
        %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %mul "other" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: other
      CHECK: arith.mulf {{.*}} {other}
      CHECK-NOT: other
    options: entry-point=other

  a-missing-entry-point-is-an-error:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    options: entry-point=missing
    diagnostics:
      iree-20240226.813:
        - &missing {error: "could not find a nested named sequence with name: missing"}
        - error: "could not find transform entry point: missing"
      else: [*missing]

  a-trailing-argument-is-bound-by-op-name:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @__transform_main(%root: !transform.any_op, %products: !transform.any_op) {
        transform.annotate %products "bound" : !transform.any_op
        transform.yield
      }
    check: |
      CHECK-NOT: bound
      CHECK: arith.mulf {{.*}} {bound}
      CHECK-NOT: bound
    options: debug-bind-trailing-args=arith.mulf

  a-trailing-param-is-bound-to-an-integer:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @__transform_main(%root: !transform.any_op, %products: !transform.any_op,
          %cost: !transform.param<i64>) {
        transform.annotate %products "cost" = %cost : !transform.any_op, !transform.param<i64>
        transform.yield
      }
    diagnostics:
      not interpreter-binds-integers: [{at: transform.annotate, error: different payload lengths (0 vs 1)}]
      else: []
    check: |
      CHECK-NOT: cost
      CHECK: arith.mulf {{.*}} {cost = 9 : i64}
      CHECK-NOT: cost
    options: "debug-bind-trailing-args=arith.mulf,#9"

  an-unbound-trailing-argument-is-an-error:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.named_sequence @__transform_main(%root: !transform.any_op, %unbound: !transform.any_op) {
        transform.yield
      }
    diagnostics:
      - at: transform.named_sequence
        error: operation expects 1 extra value bindings, but 0 were provided to the interpreter

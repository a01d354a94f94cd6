description: split_handle gives each op of a handle a handle of its own.
respell: true
cases:
  splits-in-order:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      %first, %second = transform.split_handle %adds : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %first "first" : !transform.any_op
      transform.annotate %second "second" : !transform.any_op
    check: |
      CHECK: arith.addf %arg0, %arg1 {first}
      CHECK: arith.addf %1, %arg0 {second}

  puts-the-surplus-in-the-overflow-result:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %ops = transform.structured.match ops{["arith.addf", "arith.mulf", "arith.subf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %rest, %second = transform.split_handle %ops {overflow_result = 0}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %rest "rest" : !transform.any_op
    check: |
      CHECK: arith.addf {{.*}} {rest}
      CHECK-NEXT: arith.mulf %0, %arg1 : f32
      CHECK-NEXT: arith.addf {{.*}} {rest}
      CHECK-NEXT: arith.subf {{.*}} {rest}

  leaves-spare-results-empty-when-allowed:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %first, %spare = transform.split_handle %mul {fail_on_payload_too_small = false}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %count = transform.num_associations %spare : (!transform.any_op) -> !transform.param<i64>
      transform.annotate %first "spare" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: arith.mulf {{.*}} {spare = 0 : i64}

  passes-an-empty-handle-through:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %first, %second = transform.split_handle %none : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    unchanged: true

  refuses-an-empty-handle-when-told:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %parts:2 = transform.split_handle %none {pass_through_empty_handle = false, fail_on_payload_too_small = true}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.split_handle
        error:
          split-handle-any-kind: expected to contain 2 payloads but it contains 0 payloads
          else: expected to contain 2 payload ops but it contains 0 payload ops

  refuses-too-many-ops:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %ops = transform.structured.match ops{["arith.addf", "arith.mulf"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %first, %second = transform.split_handle %ops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    diagnostics:
      - at: transform.split_handle
        error:
          split-handle-any-kind: expected to contain 2 payloads but it contains 3 payloads
          else: expected to contain 2 payload ops but it contains 3 payload ops

  splits-values:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %sub = transform.structured.match ops{["arith.subf"]} in %root : (!transform.any_op) -> !transform.any_op
      %operands = transform.get_operand %sub[all] : (!transform.any_op) -> !transform.any_value
      %left, %right = transform.split_handle %operands
          : (!transform.any_value) -> (!transform.any_value, !transform.any_value)
      %op = transform.get_defining_op %right : (!transform.any_value) -> !transform.any_op
      transform.annotate %op "right" : !transform.any_op
    diagnostics:
      not split-handle-any-kind: [{at: split_handle, error: must be TransformHandleTypeInterface instance}]
      else: []
    check: |
      CHECK-NOT: right
      CHECK: arith.mulf {{.*}} {right}
      CHECK-NOT: right

  splits-params:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      %three = transform.param.constant 3 : i64 -> !transform.param<i64>
      %five = transform.param.constant 5 : i64 -> !transform.param<i64>
      %both = transform.merge_handles %three, %five : !transform.param<i64>
      %first, %second = transform.split_handle %both
          : (!transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
      transform.annotate %mul "first" = %first : !transform.any_op, !transform.param<i64>
      transform.annotate %mul "second" = %second : !transform.any_op, !transform.param<i64>
    diagnostics:
      not split-handle-any-kind: [{at: split_handle, error: must be TransformHandleTypeInterface instance}]
      else: []
    check: |
      CHECK: arith.mulf {{.*}} {first = 3 : i64, second = 5 : i64}

description: print writes payload IR to standard output.
respell: true
cases:
  prints-each-op-under-a-name:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %adds = transform.structured.match ops{["arith.addf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.print %adds {name = "sums"} : !transform.any_op
    printed: |
      CHECK: IR printer: sums
      CHECK-NEXT: arith.addf %arg0, %arg1
      CHECK-NEXT: arith.addf %1, %arg0
    unchanged: true

  prints-the-root-without-a-target:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.print {name = "all"}
    printed: |
      CHECK: IR printer: all top-level
      CHECK: func.func @chain
      CHECK: arith.subf
    unchanged: true

  prints-the-state-at-that-point:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %mul = transform.structured.match ops{["arith.mulf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.print %mul : !transform.any_op
      transform.annotate %mul "seen" : !transform.any_op
      transform.print %mul : !transform.any_op
    printed: |
      CHECK: arith.mulf %0, %arg1 : f32
      CHECK: arith.mulf %0, %arg1 {seen} : f32

  skips-regions:
    requires: print-options
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.print %func {name = "outline", skip_regions} : !transform.any_op
    printed: |
      CHECK: IR printer: outline
      CHECK-NEXT: func.func @chain({{.*}}) -> f32 {...}
      CHECK-NOT: arith.addf
    unchanged: true

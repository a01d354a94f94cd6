description: apply_licm moves invariant ops out of a loop.
respell: true
cases:
  hoists-arithmetic-but-not-a-load:
    payload: &invariant |
      func.func @scale(%data: memref<6xf32>, %factors: memref<1xf32>, %a: f32) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c6 = arith.constant 6 : index
        scf.for %i = %c0 to %c6 step %c1 {
          %twice = arith.addf %a, %a : f32
          %factor = memref.load %factors[%c0] : memref<1xf32>
          %scaled = arith.mulf %twice, %factor : f32
          memref.store %scaled, %data[%i] : memref<6xf32>
        }
        return
      }
    transform: |
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_licm to %loop : !transform.any_op
    check: |
      CHECK: arith.addf
      CHECK-NEXT: scf.for
      CHECK-NEXT: memref.load
      CHECK-NEXT: arith.mulf
    execute: true

  refuses-what-is-no-loop:
    payload: *invariant
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_licm to %func : !transform.any_op
    diagnostics:
      - at: transform.apply_licm
        error: transform applied to the wrong op kind
      - at: func.func @scale
        note: when applied to this op

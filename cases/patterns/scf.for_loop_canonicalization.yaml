description: Simplifies affine.min and affine.max from the bounds of their loops.
respell: true
cases:
  knows-that-every-tile-is-full:
    payload: |
      func.func @f() -> index {
        %c0 = arith.constant 0 : index
        %c4 = arith.constant 4 : index
        %c12 = arith.constant 12 : index
        %r = scf.for %i = %c0 to %c12 step %c4 iter_args(%sum = %c0) -> index {
          %size = affine.min affine_map<(i) -> (4, 12 - i)>(%i)
          %next = arith.addi %sum, %size : index
          scf.yield %next : index
        }
        return %r : index
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.scf.for_loop_canonicalization
      } : !transform.any_op
    check: |
      CHECK: %[[C4:[a-z0-9_]+]] = arith.constant 4 : index
      CHECK-NOT: affine.min
      CHECK: arith.addi %{{[^ ]+}}, %[[C4]]
    execute: true

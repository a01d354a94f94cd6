description: loop.coalesce turns a perfect nest into one loop.
respell: true
cases:
  runs-over-the-product-of-the-ranges:
    description: Canonicalization folds the new bound.
    payload-file: ../payloads/loop-nest.mlir
    transform: |
      %nest = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.coalesce %nest : (!transform.any_op) -> !transform.any_op
      transform.annotate %loop "merged" : !transform.any_op
    check: |
      CHECK: scf.for {{.*}} = %c0 to %c24 step %c1 {
      CHECK-NOT: scf.for
      CHECK: } {merged, outer}
    pipeline: canonicalize
    execute: true

  coalesces-an-affine-nest:
    payload-file: ../payloads/loop-affine-nest.mlir
    transform: |
      %nest = transform.structured.match ops{["affine.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.coalesce %nest : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: affine.for {{.*}} = 0 to 24 {
      CHECK-NOT: affine.for
    pipeline: canonicalize
    execute: true

  fails-on-an-imperfect-nest:
    payload-file: ../payloads/loop-imperfect-nest.mlir
    transform: |
      %nest = transform.structured.match ops{["scf.for"]} attributes {outer} in %root
          : (!transform.any_op) -> !transform.any_op
      %loop = transform.loop.coalesce %nest : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.coalesce
        error: failed to coalesce

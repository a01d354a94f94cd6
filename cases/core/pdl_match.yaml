description: pdl_match finds the ops that a PDL pattern describes.
respell: true
requires: transform.pdl_match
cases:
  follows-use-def-chains:
    description: Only the second sum takes a product.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.with_pdl_patterns %root : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        pdl.pattern @multiply_add : benefit(1) {
          %type = pdl.type : f32
          %factors = pdl.operands
          %mul = pdl.operation "arith.mulf"(%factors : !pdl.range<value>) -> (%type : !pdl.type)
          %product = pdl.result 0 of %mul
          %addend = pdl.operand
          %add = pdl.operation "arith.addf"(%product, %addend : !pdl.value, !pdl.value) -> (%type : !pdl.type)
          pdl.rewrite %add with "transform.dialect"
        }
        transform.sequence %scope : !transform.any_op failures(propagate) {
        ^bb0(%inner: !transform.any_op):
          %found = transform.pdl_match @multiply_add in %inner : (!transform.any_op) -> !transform.any_op
          transform.annotate %found "found" : !transform.any_op
        }
      }
    check: |
      CHECK-NOT: found
      CHECK: arith.addf %1, %arg0 {found}
      CHECK-NOT: found

  refuses-an-unknown-pattern:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.with_pdl_patterns %root : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        transform.sequence %scope : !transform.any_op failures(propagate) {
        ^bb0(%inner: !transform.any_op):
          %found = transform.pdl_match @missing in %inner : (!transform.any_op) -> !transform.any_op
        }
      }
    diagnostics:
      - at: transform.pdl_match
        error: could not find pattern '@missing'

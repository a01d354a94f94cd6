description: with_pdl_patterns holds PDL patterns for the transform op in its body.
respell: true
requires: transform.with_pdl_patterns
cases:
  offers-its-patterns-to-its-body:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.with_pdl_patterns %root : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
        pdl.pattern @product : benefit(1) {
          %operands = pdl.operands
          %types = pdl.types
          %op = pdl.operation "arith.mulf"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
          pdl.rewrite %op with "transform.dialect"
        }
        transform.sequence %scope : !transform.any_op failures(propagate) {
        ^bb0(%inner: !transform.any_op):
          %found = transform.pdl_match @product in %inner : (!transform.any_op) -> !transform.any_op
          transform.annotate %found "found" : !transform.any_op
        }
      }
    python: |
      pattern = """
        pdl.pattern @product : benefit(1) {
          %operands = pdl.operands
          %types = pdl.types
          %op = pdl.operation "arith.mulf"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
          pdl.rewrite %op with "transform.dialect"
        }"""
      patterns = pdl.WithPDLPatternsOp(root)
      with ir.InsertionPoint(patterns.body) as point:
          point.insert(ir.Operation.parse(pattern))
          inner = transform.SequenceOp(transform.FailurePropagationMode.Propagate, [], patterns.bodyTarget)
      with ir.InsertionPoint(inner.body):
          transform.AnnotateOp(pdl.PDLMatchOp(root.type, inner.bodyTarget, "product"), "found")
          transform.YieldOp()
    check: |
      CHECK-NOT: found
      CHECK: arith.mulf {{.*}} {found}
      CHECK-NOT: found

  needs-a-transform-op:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      transform.with_pdl_patterns %root : !transform.any_op {
      ^bb0(%scope: !transform.any_op):
      }
    diagnostics:
      - at: transform.with_pdl_patterns
        error: expects at least one non-pattern op

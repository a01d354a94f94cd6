description: smt.constrain_params states constraints on params for a solver.
respell: true
requires: transform.smt.constrain_params
cases:
  cannot-be-interpreted:
    description: The op is documented to fail, since MLIR has no solver.
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %count = transform.num_associations %root : (!transform.any_op) -> !transform.param<i64>
      transform.smt.constrain_params(%count) : (!transform.param<i64>) -> () {
      ^bb0(%n: !smt.int):
      }
    python: |
      count = transform.NumAssociationsOp(ir.Type.parse("!transform.param<i64>"), root)
      constraints = smt.ConstrainParamsOp([], [count.result], [ir.Type.parse("!smt.int")])
      with ir.InsertionPoint(constraints.body):
          ir.Operation.create("smt.yield")
    diagnostics:
      - at: transform.smt.constrain_params
        error: op does not have interpreted semantics yet

  needs-a-variable-for-each-param:
    payload-file: ../payloads/scalar-chain.mlir
    transform: |
      %count = transform.num_associations %root : (!transform.any_op) -> !transform.param<i64>
      transform.smt.constrain_params(%count) : (!transform.param<i64>) -> () {
      ^bb0(%n: !smt.int, %spare: !smt.int):
      }
    diagnostics:
      - at: transform.smt.constrain_params
        error: must have the same number of block arguments as operands

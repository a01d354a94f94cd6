description: Unrolls vector.create_mask to one dimension.
respell: true
cases:
  selects-a-mask-for-each-row:
    payload: |
      func.func @f(%rows: index, %columns: index) -> vector<2x3xi1> {
        %r = vector.create_mask %rows, %columns : vector<2x3xi1>
        return %r : vector<2x3xi1>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_create_mask
      } : !transform.any_op
    check: |
      CHECK: %[[ROW:[a-z0-9_]+]] = vector.create_mask %arg1 : vector<3xi1>
      CHECK-COUNT-2: arith.select %{{[^ ]+}}, %[[ROW]]
    execute: true

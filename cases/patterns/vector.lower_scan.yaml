description: Rewrites vector.scan as a chain of elementwise ops.
respell: true
cases:
  adds-each-row-to-the-sum-so-far:
    payload: |
      func.func @f(%v: vector<3x2xf32>, %start: vector<2xf32>) -> (vector<3x2xf32>, vector<2xf32>) {
        %sums, %last = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0} : vector<3x2xf32>, vector<2xf32>
        return %sums, %last : vector<3x2xf32>, vector<2xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_scan
      } : !transform.any_op
    check: |
      CHECK-COUNT-2: arith.addf %{{[^ ]+}}, %{{[^ ]+}} : vector<1x2xf32>
      CHECK-NOT: vector.scan
    execute:
      inputs: [[[1, 2], [3, 4], [5, 6]], 0]
      expected: [[[1, 2], [4, 6], [9, 12]], [9, 12]]

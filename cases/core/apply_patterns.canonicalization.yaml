description: canonicalization adds the canonicalization patterns of every loaded op.
respell: true
cases:
  turns-a-conditional-into-a-select:
    payload: |
      func.func @larger(%a: f32, %b: f32) -> f32 {
        %greater = arith.cmpf ogt, %a, %b : f32
        %r = scf.if %greater -> f32 {
          scf.yield %a : f32
        } else {
          scf.yield %b : f32
        }
        return %r : f32
      }
    transform: |
      %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %func {
        transform.apply_patterns.canonicalization
      } : !transform.any_op
    python: |
      func = structured.MatchOp.match_op_names(root, ["func.func"])
      with ir.InsertionPoint(transform.ApplyPatternsOp(func).patterns):
          transform.ApplyCanonicalizationPatternsOp()
    check: |
      CHECK: %[[GREATER:.+]] = arith.cmpf ogt
      CHECK-NEXT: %[[R:.+]] = arith.select %[[GREATER]], %arg0, %arg1
      CHECK-NEXT: return %[[R]]
    execute: true

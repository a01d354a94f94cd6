description: irdl.collect_matching finds the ops that an IRDL description accepts.
respell: true
requires: transform.irdl.collect_matching
cases:
  matches-by-operand-and-result-types:
    description: The op's name in the description plays no part.
    payload: &mixed-types |
      func.func @round(%a: f16) -> f16 {
        %wide = arith.extf %a : f16 to f32
        %negated = arith.negf %wide : f32
        %narrow = arith.truncf %negated : f32 to f16
        return %narrow : f16
      }
    transform: |
      %found = transform.irdl.collect_matching in %root : (!transform.any_op) -> !transform.any_op {
        irdl.dialect @any {
          irdl.operation @narrowing {
            %wide = irdl.is f32
            %narrow = irdl.is f16
            irdl.operands(input: %wide)
            irdl.results(output: %narrow)
          }
        }
      }
      transform.annotate %found "found" : !transform.any_op
    check: |
      CHECK-NOT: found
      CHECK: arith.truncf {{.*}} {found}
      CHECK-NOT: found

  refuses-a-body-without-a-dialect:
    payload: *mixed-types
    transform: |
      %found = transform.irdl.collect_matching in %root : (!transform.any_op) -> !transform.any_op {
        %type = pdl.type
      }
    diagnostics:
      - at: transform.irdl.collect_matching
        error: expects the body operation to be irdl.dialect

description: payload is a container for payload IR that lists the normal forms which hold in it.
respell: true
requires: transform.payload
cases:
  lets-a-script-reach-its-contents:
    payload: |
      transform.payload normal_forms = [] {
        builtin.module {
          func.func @negate(%a: f32) -> f32 {
            %r = arith.negf %a : f32
            return %r : f32
          }
        }
      }
    transform: |
      %neg = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.annotate %neg "seen" : !transform.any_op
    check: |
      CHECK: transform.payload normal_forms = []
      CHECK: arith.negf %arg0 {seen}

description: Replaces tensor ops with known results by constants.
respell: true
cases:
  folds-a-uniform-generate:
    payload: |
      func.func @f() -> tensor<2x3xf32> {
        %r = tensor.generate {
        ^bb0(%i: index, %j: index):
          %x = arith.constant 1.5 : f32
          tensor.yield %x : f32
        } : tensor<2x3xf32>
        return %r : tensor<2x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.rewrite_as_constant
      } : !transform.any_op
    check: |
      CHECK: arith.constant dense<1.500000e+00> : tensor<2x3xf32>
      CHECK-NEXT: return
    execute: true

  folds-the-pad-of-a-constant-when-aggressive:
    payload: |
      func.func @f() -> tensor<5xi32> {
        %values = arith.constant dense<[1, 2]> : tensor<2xi32>
        %nine = arith.constant 9 : i32
        %r = tensor.pad %values low[1] high[2] {
        ^bb0(%i: index):
          tensor.yield %nine : i32
        } : tensor<2xi32> to tensor<5xi32>
        return %r : tensor<5xi32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.tensor.rewrite_as_constant aggressive
      } : !transform.any_op
    diagnostics:
      not rewrite-as-constant-aggressive: [{at: rewrite_as_constant, error: "for custom op 'aggressive'"}]
      else: []
    check: |
      CHECK: arith.constant dense<[9, 1, 2, 9, 9]>
    execute: true

description: Computes the sizes of a result from its op's operands.
respell: true
cases:
  asks-the-source-of-a-pad:
    payload: |
      func.func @f(%t: tensor<?xf32>, %x: f32) -> index {
        %c0 = arith.constant 0 : index
        %padded = tensor.pad %t low[2] high[3] {
        ^bb0(%i: index):
          tensor.yield %x : f32
        } : tensor<?xf32> to tensor<?xf32>
        %r = tensor.dim %padded, %c0 : tensor<?xf32>
        return %r : index
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
      } : !transform.any_op
    check: |
      CHECK: (s0 + 5)
      CHECK-NOT: tensor.pad
      CHECK: tensor.dim %arg0
    execute: true

description: Folds tensor.pad into the vector transfers around it.
respell: true
requires: transform.apply_patterns.linalg.pad_vectorization
cases:
  lets-the-read-do-the-padding:
    payload: |
      func.func @f(%t: tensor<3xf32>, %x: f32) -> vector<5xf32> {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %padded = tensor.pad %t low[0] high[2] {
        ^bb0(%i: index):
          tensor.yield %x : f32
        } : tensor<3xf32> to tensor<5xf32>
        %r = vector.transfer_read %padded[%c0], %zero {in_bounds = [true]} : tensor<5xf32>, vector<5xf32>
        return %r : vector<5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.pad_vectorization
      } : !transform.any_op
    check: |
      CHECK-NOT: tensor.pad
      CHECK: vector.transfer_read %arg0[%{{[^ ]+}}], %arg1 : tensor<3xf32>, vector<5xf32>
    execute: true

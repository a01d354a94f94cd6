description: Moves the permutation of a transfer into a transpose.
respell: true
cases:
  reads-in-order-and-transposes:
    payload: |
      func.func @f(%m: memref<3x4xf32>) -> vector<4x3xf32> {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : f32
        %r = vector.transfer_read %m[%c0, %c0], %zero
            {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<4x3xf32>
        return %r : vector<4x3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.transfer_permutation_patterns
      } : !transform.any_op
    check: |
      CHECK: %[[READ:[a-z0-9_]+]] = vector.transfer_read {{.*}} : memref<3x4xf32>, vector<3x4xf32>
      CHECK: vector.transpose %[[READ]], [1, 0]
    execute: true

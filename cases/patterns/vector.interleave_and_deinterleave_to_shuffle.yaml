description: Rewrites flat interleaves and deinterleaves as shuffles.
respell: true
requires: transform.apply_patterns.vector.interleave_and_deinterleave_to_shuffle
cases:
  takes-the-even-and-the-odd-lanes:
    payload: |
      func.func @f(%v: vector<6xf32>) -> (vector<3xf32>, vector<3xf32>) {
        %even, %odd = vector.deinterleave %v : vector<6xf32> -> vector<3xf32>
        return %even, %odd : vector<3xf32>, vector<3xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.interleave_and_deinterleave_to_shuffle
      } : !transform.any_op
    check: |
      CHECK: vector.shuffle %arg0, %{{[^ ]+}} [0, 2, 4]
      CHECK: vector.shuffle %arg0, %{{[^ ]+}} [1, 3, 5]
    execute: true

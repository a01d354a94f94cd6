description: Folds the extension of a contraction's operands into it.
respell: true
cases:
  contracts-the-narrow-vectors:
    payload: |
      func.func @f(%a: vector<4xf16>, %b: vector<4xf16>, %c: f32) -> f32 {
        %x = arith.extf %a : vector<4xf16> to vector<4xf32>
        %y = arith.extf %b : vector<4xf16> to vector<4xf32>
        %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                              iterator_types = ["reduction"]} %x, %y, %c : vector<4xf32>, vector<4xf32> into f32
        return %r : f32
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.fold_arith_extension
      } : !transform.any_op
    check: |
      CHECK-NOT: arith.extf
      CHECK: vector.contract {{.*}} %arg0, %arg1, %arg2 : vector<4xf16>, vector<4xf16> into f32

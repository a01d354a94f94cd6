description: Drops the inputs that a linalg.generic does not read.
respell: true
cases:
  drops-an-unused-input:
    payload: |
      func.func @f(%a: tensor<5xf32>, %unused: tensor<5xf32>, %d: tensor<5xf32>) -> tensor<5xf32> {
        %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                             iterator_types = ["parallel"]} ins(%a, %unused : tensor<5xf32>, tensor<5xf32>) outs(%d : tensor<5xf32>) {
        ^bb0(%x: f32, %y: f32, %out: f32):
          %sum = arith.addf %x, %out : f32
          linalg.yield %sum : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.erase_unnecessary_inputs
      } : !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<5xf32>) outs(%arg2 :
    execute: true

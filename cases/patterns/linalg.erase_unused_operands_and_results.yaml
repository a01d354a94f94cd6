description: Drops the repeated inputs and dead results of a linalg.generic.
respell: true
requires: transform.apply_patterns.linalg.erase_unused_operands_and_results
cases:
  drops-a-repeated-input-and-a-dead-result:
    payload: |
      func.func @f(%a: tensor<5xf32>, %d: tensor<5xf32>, %e: tensor<5xf32>) -> tensor<5xf32> {
        %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                               iterator_types = ["parallel"]}
            ins(%a, %a : tensor<5xf32>, tensor<5xf32>) outs(%d, %e : tensor<5xf32>, tensor<5xf32>) {
        ^bb0(%x: f32, %y: f32, %out: f32, %dead: f32):
          %product = arith.mulf %x, %y : f32
          linalg.yield %product, %x : f32, f32
        } -> (tensor<5xf32>, tensor<5xf32>)
        return %r#0 : tensor<5xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.linalg.erase_unused_operands_and_results
      } : !transform.any_op
    check: |
      CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<5xf32>) outs(%arg1 : tensor<5xf32>)
    execute: true

description: Lets the producer of an input write into its consumer's unused output.
respell: true
cases:
  reuses-the-output-of-the-consumer:
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @f(%value: f32, %out: tensor<5xf32>) -> tensor<5xf32> {
        %empty = tensor.empty() : tensor<5xf32>
        %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<5xf32>) -> tensor<5xf32>
        %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
            ins(%filled : tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %unused: f32):
          %square = arith.mulf %x, %x : f32
          linalg.yield %square : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: &eliminate |
      transform.structured.eliminate_empty_tensors %root : !transform.any_op
    check: |
      CHECK: %[[FILLED:.+]] = linalg.fill ins(%arg0 : f32) outs(%arg1 :
      CHECK: linalg.generic {{.*}} outs(%[[FILLED]] :
    execute: true

  leaves-an-output-that-is-read:
    payload: |
      #id = affine_map<(i) -> (i)>
      func.func @f(%value: f32, %out: tensor<5xf32>) -> tensor<5xf32> {
        %empty = tensor.empty() : tensor<5xf32>
        %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<5xf32>) -> tensor<5xf32>
        %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
            ins(%filled : tensor<5xf32>) outs(%out : tensor<5xf32>) {
        ^bb0(%x: f32, %y: f32):
          %product = arith.mulf %x, %y : f32
          linalg.yield %product : f32
        } -> tensor<5xf32>
        return %r : tensor<5xf32>
      }
    transform: *eliminate
    unchanged: true
    check: |
      CHECK: %[[EMPTY:.+]] = tensor.empty
      CHECK: linalg.fill {{.*}} outs(%[[EMPTY]] :

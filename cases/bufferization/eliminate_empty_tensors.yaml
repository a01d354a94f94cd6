description: Computes straight into the slice that a result is inserted in.
respell: true
cases:
  fills-the-destination-slice:
    payload: |
      func.func @f(%t: tensor<9xf32>, %x: f32) -> tensor<9xf32> {
        %empty = tensor.empty() : tensor<4xf32>
        %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
        %r = tensor.insert_slice %filled into %t[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
        return %r : tensor<9xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.bufferization.eliminate_empty_tensors %f : !transform.any_op
    check: |
      CHECK: %[[SLICE:[a-z0-9_]+]] = tensor.extract_slice %arg0[2] [4] [1]
      CHECK: linalg.fill ins(%arg1 : f32) outs(%[[SLICE]] :
    execute: true

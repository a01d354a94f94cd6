description: Rewrites a tensor op that allocates as ops that write into a tensor.empty.
respell: true
cases:
  fills-and-inserts-for-a-pad:
    payload-file: ../payloads/pad-3x5.mlir
    transform: |
      %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      %insert = transform.structured.rewrite_in_destination_passing_style %pad : (!transform.any_op) -> !transform.any_op
      transform.annotate %insert "result" : !transform.any_op
    check: |
      CHECK: %[[EMPTY:.+]] = tensor.empty() : tensor<6x8xf32>
      CHECK: %[[FILLED:.+]] = linalg.fill ins(%arg1 : f32) outs(%[[EMPTY]] :
      CHECK: tensor.insert_slice %arg0 into %[[FILLED]][1, 0] [3, 5] [1, 1] {result}
    execute: true

  makes-a-generic-of-a-generate:
    payload: |
      func.func @columns() -> tensor<3x5xi32> {
        %r = tensor.generate {
        ^bb0(%i: index, %j: index):
          %column = arith.index_cast %j : index to i32
          tensor.yield %column : i32
        } : tensor<3x5xi32>
        return %r : tensor<3x5xi32>
      }
    transform: |
      %generate = transform.structured.match ops{["tensor.generate"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.rewrite_in_destination_passing_style %generate
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[EMPTY:.+]] = tensor.empty() : tensor<3x5xi32>
      CHECK: linalg.generic {{.*}} outs(%[[EMPTY]] :
      CHECK: %[[J:.+]] = linalg.index 1
      CHECK: arith.index_cast %[[J]]
    execute: true

  inserts-each-element:
    payload: |
      func.func @pair(%x: f32, %y: f32) -> tensor<2xf32> {
        %r = tensor.from_elements %x, %y : tensor<2xf32>
        return %r : tensor<2xf32>
      }
    transform: |
      %elements = transform.structured.match ops{["tensor.from_elements"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %last = transform.structured.rewrite_in_destination_passing_style %elements : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
      CHECK: %[[FIRST:.+]] = tensor.insert %arg0 into %[[EMPTY]]
      CHECK: tensor.insert %arg1 into %[[FIRST]]
    execute: true

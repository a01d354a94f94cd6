description: Rewrites vector.multi_reduction as elementwise ops or flat reductions.
respell: true
requires: transform.apply_patterns.vector.lower_multi_reduction
cases:
  adds-columns-elementwise-by-default:
    payload-file: ../payloads/vector-row-sums.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_multi_reduction
      } : !transform.any_op
    check: |
      CHECK: vector.transpose %arg0, [1, 0]
      CHECK-COUNT-4: arith.addf %{{[^ ]+}}, %{{[^ ]+}} : vector<3xf32>
      CHECK-NOT: vector.multi_reduction
    execute: true

  reduces-each-row-with-innerreduction:
    payload-file: ../payloads/vector-row-sums.mlir
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
      } : !transform.any_op
    check: |
      CHECK-COUNT-3: vector.reduction <add>, {{.*}} : vector<4xf32> into f32
      CHECK-NOT: vector.multi_reduction
    execute: true

  keeps-the-mask-on-each-rows-maximum:
    payload: |
      func.func @f(%v: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
        %c2 = arith.constant 2 : index
        %c3 = arith.constant 3 : index
        %mask = vector.create_mask %c2, %c3 : vector<2x4xi1>
        %r = vector.mask %mask { vector.multi_reduction <maximumf>, %v, %acc [1] : vector<2x4xf32> to vector<2xf32> }
            : vector<2x4xi1> -> vector<2xf32>
        return %r : vector<2xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
      } : !transform.any_op
    check: |
      CHECK-COUNT-2: vector.mask %{{[^ ]+}} { vector.reduction <maximumf>

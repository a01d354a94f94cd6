description: Lets cast_and_call bridge tensor types with tensor.cast.
respell: true
cases:
  casts-to-a-dynamic-signature-and-back:
    payload: |
      func.func private @same(%t: tensor<?x?xf32>) -> tensor<?x?xf32> {
        return %t : tensor<?x?xf32>
      }
      func.func @f(%t: tensor<3x5xf32>) -> tensor<3x5xf32> {
        %minus = arith.negf %t : tensor<3x5xf32>
        %r = math.absf %minus : tensor<3x5xf32>
        return %r : tensor<3x5xf32>
      }
    transform: |
      %abs = transform.structured.match ops{["math.absf"]} in %root : (!transform.any_op) -> !transform.any_op
      %in = transform.get_operand %abs[0] : (!transform.any_op) -> !transform.any_value
      %out = transform.get_result %abs[0] : (!transform.any_op) -> !transform.any_value
      %call = transform.func.cast_and_call @same(%in) -> %out before %abs {
        transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
      } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    check: |
      CHECK: %[[IN:[a-z0-9_]+]] = tensor.cast %{{[^ ]+}} : tensor<3x5xf32> to tensor<?x?xf32>
      CHECK: %[[CALL:[a-z0-9_]+]] = call @same(%[[IN]])
      CHECK: %[[OUT:[a-z0-9_]+]] = tensor.cast %[[CALL]] : tensor<?x?xf32> to tensor<3x5xf32>
      CHECK: return %[[OUT]]

  refuses-to-make-a-dynamic-argument-static:
    description: Without ignore_dynamic_info, an argument may only lose static sizes.
    payload: |
      func.func private @use(tensor<?xf32>, tensor<3xf32>)
      func.func @f(%static: tensor<5xf32>, %dynamic: tensor<?xf32>) -> (tensor<5xf32>, tensor<?xf32>) {
        return %static, %dynamic : tensor<5xf32>, tensor<?xf32>
      }
    transform: |
      %return = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
      %in = transform.get_operand %return[all] : (!transform.any_op) -> !transform.any_value
      %call = transform.func.cast_and_call @use(%in) before %return {
        transform.type_conversion.tensor.cast_shape_dynamic_dims
      } : (!transform.any_op, !transform.any_value) -> !transform.any_op
    diagnostics:
      - at: transform.func.cast_and_call
        error: Failed to materialize conversion of <block argument> of type 'tensor<?xf32>'

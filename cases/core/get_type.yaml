description: get_type turns the type of a value into a param.
respell: true
cases:
  gives-the-whole-type:
    payload: &shaped |
      func.func @shaped(%a: tensor<4x6xf16>) -> tensor<4x6xf32> {
        %wide = arith.extf %a : tensor<4x6xf16> to tensor<4x6xf32>
        return %wide : tensor<4x6xf32>
      }
    transform: |
      %ext = transform.structured.match ops{["arith.extf"]} in %root : (!transform.any_op) -> !transform.any_op
      %value = transform.get_result %ext[0] : (!transform.any_op) -> !transform.any_value
      %type = transform.get_type %value : (!transform.any_value) -> !transform.type
      transform.annotate %ext "type" = %type : !transform.any_op, !transform.type
    check: |
      CHECK: arith.extf %arg0 {type = tensor<4x6xf32>}

  gives-the-element-type:
    payload: *shaped
    transform: |
      %ext = transform.structured.match ops{["arith.extf"]} in %root : (!transform.any_op) -> !transform.any_op
      %value = transform.get_operand %ext[0] : (!transform.any_op) -> !transform.any_value
      %type = transform.get_type elemental %value : (!transform.any_value) -> !transform.type
      transform.annotate %ext "type" = %type : !transform.any_op, !transform.type
    check: |
      CHECK: arith.extf %arg0 {type = f16}

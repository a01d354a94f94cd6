description: get_result goes from ops to their results.
respell: true
cases:
  picks-one-result:
    payload: &overflow |
      func.func @add(%a: i32, %b: i32) -> (i32, i1) {
        %sum, %carry = arith.addui_extended %a, %b : i32, i1
        return %sum, %carry : i32, i1
      }
    transform: |
      %add = transform.structured.match ops{["arith.addui_extended"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %value = transform.get_result %add[1] : (!transform.any_op) -> !transform.any_value
      %type = transform.get_type %value : (!transform.any_value) -> !transform.type
      transform.annotate %add "picked" = %type : !transform.any_op, !transform.type
    check: |
      CHECK: arith.addui_extended {{.*}} {picked = i1}

  takes-all:
    payload: *overflow
    transform: |
      %add = transform.structured.match ops{["arith.addui_extended"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %values = transform.get_result %add[all] : (!transform.any_op) -> !transform.any_value
      %count = transform.num_associations %values : (!transform.any_value) -> !transform.param<i64>
      transform.annotate %add "count" = %count : !transform.any_op, !transform.param<i64>
    check: |
      CHECK: arith.addui_extended {{.*}} {count = 2 : i64}

  refuses-a-missing-result:
    payload: *overflow
    transform: |
      %add = transform.structured.match ops{["arith.addui_extended"]} in %root
          : (!transform.any_op) -> !transform.any_op
      %value = transform.get_result %add[2] : (!transform.any_op) -> !transform.any_value
    diagnostics:
      - at: transform.get_result
        error: position overflow 2 (updated from 2) for maximum 2

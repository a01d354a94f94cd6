description: Looks a key up in the target description of an op or its ancestors.
respell: true
requires: transform.dlti.query
cases:
  finds-the-key-in-an-ancestor:
    payload: &payload |
      module attributes {test.dlti = #dlti.map<#dlti.dl_entry<"cache", #dlti.map<#dlti.dl_entry<"line", 64 : i32>>>>} {
        func.func private @f()
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %line = transform.dlti.query ["cache", "line"] at %f : (!transform.any_op) -> !transform.any_param
      transform.annotate %f "line" = %line : !transform.any_op, !transform.any_param
    check: |
      CHECK: func.func private @f() attributes {line = 64 : i32}

  refuses-an-unknown-key:
    payload: *payload
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      %size = transform.dlti.query ["cache", "size"] at %f : (!transform.any_op) -> !transform.any_param
    diagnostics:
      - at: func.func private @f
        error: target op of failed DLTI query
      - at: transform.dlti.query
        error: "'transform.dlti.query' op failed to apply"

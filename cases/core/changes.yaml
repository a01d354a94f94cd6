changes:
  foreach-zips:
    title: foreach walks several handles and params together
    since: 19
    ops: transform.foreach
    old: 'transform.foreach %ops : !transform.any_op'
    new: 'transform.foreach %ops, %sizes : !transform.any_op, !transform.param<i64>'
    advice: Before the change, split the handles and repeat the body.
    symptoms:
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        transform.foreach %root, %root : !transform.any_op, !transform.any_op {
        ^bb0(%a: !transform.any_op, %b: !transform.any_op):
        }
      unchanged: true

  foreach-match-forwards:
    title: foreach_match forwards inputs to its matchers and results from its actions
    since: 19
    ops: transform.foreach_match
    old: '%root2 = transform.foreach_match in %root @m -> @a'
    new: '%root2, %found = transform.foreach_match in %root, %size @m -> @a'
    advice: Before the change, use `collect_matching` to get handles out of a walk.
    symptoms:
      - 'expected valid ''@''-identifier'
      - 'action symbol is not expected to have results'
    probe:
      payload: "func.func private @f()"
      transform: |
        transform.named_sequence @match(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
          transform.yield %op : !transform.any_op
        }
        transform.named_sequence @act(%op: !transform.any_op {transform.readonly}) {
          transform.yield
        }
        transform.named_sequence @__transform_main(%root: !transform.any_op) {
          %updated = transform.foreach_match flatten_results in %root @match -> @act
              : (!transform.any_op) -> !transform.any_op
          transform.yield
        }
      unchanged: true

  print-options:
    title: print has the options assume_verified, use_local_scope and skip_regions
    since: 19
    ops: transform.print
    old: 'transform.print %op'
    new: 'transform.print %op {skip_regions}'
    advice: Before the change the options are ignored; leave them out.
    symptoms:
      - 'assume_verified|use_local_scope|skip_regions'
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        "transform.print"(%none) {skip_regions} : (!transform.any_op) -> ()
      unchanged: true

  interpreter-binds-integers:
    title: The interpreter pass can bind an entry point's params to integers
    since: 19
    ops: transform-interpreter
    old: 'debug-bind-trailing-args=linalg.matmul'
    new: 'debug-bind-trailing-args=linalg.matmul,#4'
    advice: Before the change, write the value in the script with `transform.param.constant`.
    symptoms:
      - 'different payload lengths'
    probe:
      payload: "func.func private @f()"
      transform: |
        transform.named_sequence @__transform_main(%root: !transform.any_op, %size: !transform.param<i64>) {
          transform.annotate %root "probe.size" = %size : !transform.any_op, !transform.param<i64>
          transform.yield
        }
      options: "debug-bind-trailing-args=#4"
      check: "CHECK: probe.size = 4"

  apply-patterns-limits:
    title: apply_patterns has the options max_iterations and max_num_rewrites
    since: 19
    ops: transform.apply_patterns
    old: 'transform.apply_patterns to %f { ... }'
    new: 'transform.apply_patterns to %f { ... } {max_iterations = 2}'
    advice: Before the change the options are ignored; leave them out.
    symptoms:
      - 'max_iterations|max_num_rewrites'
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        "transform.apply_patterns"(%none) ({
          transform.apply_patterns.canonicalization
        }) {max_iterations = 2} : (!transform.any_op) -> ()
      unchanged: true

  foreach-zip-shortest-keyword:
    title: foreach can stop at its shortest operand, with the keyword with_zip_shortest
    since: 19
    ops: transform.foreach
    old: 'transform.foreach %a, %b'
    new: 'transform.foreach %a, %b with_zip_shortest'
    advice: Before the change, give `foreach` operands of one length.
    symptoms:
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        transform.foreach %root with_zip_shortest : !transform.any_op {
        ^bb0(%op: !transform.any_op):
        }
      unchanged: true

  irdl-named-operands:
    title: IRDL names each operand and result
    since: 20
    ops: [transform.irdl.collect_matching, irdl.operands, irdl.results]
    old: 'irdl.operands(%type)'
    new: 'irdl.operands(input: %type)'
    advice: Put a name and a colon before each constraint. The names of one op must differ.
    symptoms:
      - 'expected SSA operand'
      - 'expected valid keyword'
    probe:
      requires: transform.irdl.collect_matching
      payload: "func.func private @f()"
      transform: |
        %found = transform.irdl.collect_matching in %root : (!transform.any_op) -> !transform.any_op {
          irdl.dialect @any {
            irdl.operation @unary {
              %type = irdl.is f32
              irdl.operands(input: %type)
            }
          }
        }
      unchanged: true
    backward:
      - op: irdl.operands
        find: '(?<=[(,])(\s*)\w+\s*:\s*'
        replace: '\1'
      - op: irdl.results
        find: '(?<=[(,])(\s*)\w+\s*:\s*'
        replace: '\1'

  split-handle-any-kind:
    title: split_handle splits value handles and params too
    since: 20
    ops: transform.split_handle
    old: 'expected to contain 2 payload ops but it contains 3 payload ops'
    new: 'expected to contain 2 payloads but it contains 3 payloads'
    advice: Expect `payloads` in place of `payload ops` in its message.
    symptoms:
      - 'expected to contain \d+ payload'
      - 'must be TransformHandleTypeInterface instance'
    probe:
      payload: "func.func private @f()"
      transform: |
        %one = transform.param.constant 1 : i64 -> !transform.param<i64>
        %same = transform.split_handle %one : (!transform.param<i64>) -> !transform.param<i64>
      unchanged: true
    forward:
      - in: script
        find: '(expected to contain \d+) payload ops( but it contains \d+) payload ops'
        replace: '\1 payloads\2 payloads'
    backward:
      - in: script
        find: '(expected to contain \d+) payloads( but it contains \d+) payloads'
        replace: '\1 payload ops\2 payload ops'

  get-parent-op-angle-brackets:
    title: get_parent_op takes its options in angle brackets
    since: 24
    ops: transform.get_parent_op
    old: 'transform.get_parent_op %op {op_name = "scf.for"}'
    new: 'transform.get_parent_op %op <op_name = "scf.for">'
    advice: Write `<...>` in place of `{...}`.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        %parent = transform.get_parent_op %none <deduplicate> : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - op: transform.get_parent_op
        find: '\b(nth_parent\s*=\s*\d+)\s*:\s*i64\b'
        replace: '\1'
      - op: transform.get_parent_op
        find: '^(\S+\s+%[\w#$.-]+\s*)\{(\s*(?:isolated_from_above|allow_empty_results|op_name|deduplicate|nth_parent)\b[^{}]*)\}'
        replace: '\1<\2>'
    backward:
      - op: transform.get_parent_op
        find: '^(\S+\s+%[\w#$.-]+\s*)<(\s*(?:isolated_from_above|allow_empty_results|op_name|deduplicate|nth_parent)\b[^<>]*)>'
        replace: '\1{\2}'

  split-handle-keywords:
    title: split_handle takes its options as keywords
    since: 24
    ops: transform.split_handle
    old: 'transform.split_handle %ops {overflow_result = 1}'
    new: 'transform.split_handle %ops overflow_result = 1'
    advice: Drop the braces and the commas.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %only = transform.split_handle %root overflow_result = 0 : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - op: transform.split_handle
        find: '\b((?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b)\s*:\s*i64\b'
        replace: '\1'
      - op: transform.split_handle
        find: '^(\S+\s+%[\w#$.-]+\s+)\{\s*((?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b(?:\s*,\s*(?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b)*)\s*\}'
        replace: '\1\2'
      - op: transform.split_handle
        find: ',[ \t]*(?=\s*(?:(?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b[\s,]*)+(?::|$))'
        replace: ' '
    backward:
      - op: transform.split_handle
        find: '^(\S+\s+%[\w#$.-]+\s+)((?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b(?:\s+(?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b)*)'
        replace: '\1{\2}'
      - op: transform.split_handle
        find: '(?<=[\w"])(?=\s+(?:(?:pass_through_empty_handle|fail_on_payload_too_small|overflow_result)\s*=\s*\w+\b\s*)+\})'
        replace: ','

  apply-patterns-keywords:
    title: apply_patterns takes its options as keywords
    since: 24
    ops: transform.apply_patterns
    old: 'transform.apply_patterns to %f { ... } {apply_cse}'
    new: 'transform.apply_patterns to %f { ... } apply_cse'
    advice: Drop the braces and the commas.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %none {
          transform.apply_patterns.canonicalization
        } apply_cse : !transform.any_op
      unchanged: true
    forward:
      - in: script
        find: '\b((?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?)\s*:\s*i64\b'
        replace: '\1'
      - in: script
        find: '(\}\s*)\{\s*((?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?(?:\s*,\s*(?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?)*)\s*\}'
        replace: '\1\2'
      - in: script
        find: ',[ \t]*(?=\s*(?:(?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?[\s,]*)+(?::|$))'
        replace: ' '
    backward:
      - in: script
        find: '(\}\s*)((?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?(?:\s+(?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?)*)'
        replace: '\1{\2}'
      - in: script
        find: '(?<=[\w"])(?=\s+(?:(?:apply_cse|max_iterations|max_num_rewrites)\b(?:\s*=\s*-?\d+\b)?\s*)+\})'
        replace: ','

  apply-conversion-patterns-angle-brackets:
    title: apply_conversion_patterns takes its options in angle brackets
    since: 24
    ops: transform.apply_conversion_patterns
    old: 'transform.apply_conversion_patterns to %f { ... } {partial_conversion}'
    new: 'transform.apply_conversion_patterns to %f { ... } <partial_conversion>'
    advice: Write `<...>` in place of `{...}`.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_conversion_patterns to %none {
        } <legal_dialects = ["func"]> : !transform.any_op
      unchanged: true
    forward:
      - in: script
        find: '(\}\s*)\{(\s*(?:(?:il)?legal_(?:ops|dialects)|partial_conversion|preserve_handles)\b[^{}]*)\}'
        replace: '\1<\2>'
    backward:
      - in: script
        find: '(\}\s*)<(\s*(?:(?:il)?legal_(?:ops|dialects)|partial_conversion|preserve_handles)\b[^<>]*)>'
        replace: '\1{\2}'

  print-keywords:
    title: print takes its name and options as keywords
    since: 24
    ops: transform.print
    old: 'transform.print %op {name = "tiled", skip_regions}'
    new: 'transform.print %op name = "tiled" skip_regions'
    advice: Drop the braces and the commas.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'operands and types do not match|operands present, but expected'
      - 'custom op ''(name|assume_verified|use_local_scope|skip_regions)'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.print %none skip_regions : !transform.any_op
      unchanged: true
    forward:
      - op: transform.print
        find: '^(\S+\s+(?:%[\w#$.-]+\s+)?)\{\s*((?:name|assume_verified|use_local_scope|skip_regions)\b(?:\s*=\s*"[^"]*")?(?:\s*,\s*(?:name|assume_verified|use_local_scope|skip_regions)\b(?:\s*=\s*"[^"]*")?)*)\s*\}'
        replace: '\1\2'
      - op: transform.print
        find: ',[ \t]*(?=\s*(?:(?:name|assume_verified|use_local_scope|skip_regions)\b(?:\s*=\s*"[^"]*")?[\s,]*)+(?::|$))'
        replace: ' '
    backward:
      - op: transform.print
        find: '^(\S+\s+(?:%[\w#$.-]+\s+)?)((?:name|assume_verified|use_local_scope|skip_regions)\b(?:\s*=\s*"[^"]*")?(?:\s+(?:name|assume_verified|use_local_scope|skip_regions)\b(?:\s*=\s*"[^"]*")?)*)'
        replace: '\1{\2}'
      - op: transform.print
        find: '(?<=[\w"])(?=\s+(?:(?:name|assume_verified|use_local_scope|skip_regions)\b(?:\s*=\s*"[^"]*")?\s*)+\})'
        replace: ','

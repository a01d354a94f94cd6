changes:
  loop-fuse-sibling-takes-for:
    title: fuse_sibling fuses scf.for loops as well as scf.forall
    since: 19
    ops: transform.loop.fuse_sibling
    old: 'Two scf.for loops give "operations cannot be fused".'
    new: 'Two scf.for loops with the same bounds and step become one.'
    advice: Before the change, tile with `scf.forall` to fuse siblings.
    symptoms:
      - 'operations cannot be fused'
    probe:
      payload: |
        func.func @f(%c0: index, %c1: index, %n: index) {
          scf.for %i = %c0 to %n step %c1 {
          }
          scf.for %i = %c0 to %n step %c1 {
          }
          return
        }
      transform: |
        %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        %a, %b = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        %fused = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
      check: |
        CHECK: scf.for
        CHECK-NOT: scf.for

  loop-unroll-factor-keyword:
    title: unroll and unroll_and_jam take their factor as a keyword
    since: 24
    ops: [transform.loop.unroll, transform.loop.unroll_and_jam]
    old: 'transform.loop.unroll %loop {factor = 4}'
    new: 'transform.loop.unroll %loop factor = 4'
    advice: Drop the braces.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
      - 'expected ''factor'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.loop.unroll %none factor = 2 : !transform.any_op
      unchanged: true
    forward:
      - op: transform.loop.unroll*
        find: '^(\S+\s+%[\w#$.-]+\s+)\{\s*(factor\s*=\s*-?\d+)(?:\s*:\s*i64)?\s*\}'
        replace: '\1\2'
    backward:
      - op: transform.loop.unroll*
        find: '^(\S+\s+%[\w#$.-]+\s+)(factor\s*=\s*-?\d+)'
        replace: '\1{\2}'

  loop-outline-name-keyword:
    title: outline takes the function's name as a keyword
    since: 24
    ops: transform.loop.outline
    old: 'transform.loop.outline %loop {func_name = "kernel"}'
    new: 'transform.loop.outline %loop func_name = "kernel"'
    advice: Drop the braces.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
      - 'expected ''func_name'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        %function, %call = transform.loop.outline %none func_name = "g"
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.loop.outline
        find: '^(\S+\s+%[\w#$.-]+\s+)\{\s*(func_name\s*=\s*"[^"]*")\s*\}'
        replace: '\1\2'
    backward:
      - op: transform.loop.outline
        find: '^(\S+\s+%[\w#$.-]+\s+)(func_name\s*=\s*"[^"]*")'
        replace: '\1{\2}'

  loop-peel-keywords:
    title: peel takes its options as keywords
    since: 24
    ops: transform.loop.peel
    old: 'transform.loop.peel %loop {peel_front = true}'
    new: 'transform.loop.peel %loop peel_front = true'
    advice: Drop the braces and the commas.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
        %main, %rest = transform.loop.peel %none peel_front = true
            : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.loop.peel
        find: '^(\S+\s+%[\w#$.-]+\s+)\{\s*((?:peel_front|fail_if_already_divisible)\s*=\s*\w+\b(?:\s*,\s*(?:peel_front|fail_if_already_divisible)\s*=\s*\w+\b)*)\s*\}'
        replace: '\1\2'
      - op: transform.loop.peel
        find: ',[ \t]*(?=\s*(?:(?:peel_front|fail_if_already_divisible)\s*=\s*\w+\b[\s,]*)+(?::|$))'
        replace: ' '
    backward:
      - op: transform.loop.peel
        find: '^(\S+\s+%[\w#$.-]+\s+)((?:peel_front|fail_if_already_divisible)\s*=\s*\w+\b(?:\s+(?:peel_front|fail_if_already_divisible)\s*=\s*\w+\b)*)'
        replace: '\1{\2}'
      - op: transform.loop.peel
        find: '(?<=[\w"])(?=\s+(?:(?:peel_front|fail_if_already_divisible)\s*=\s*\w+\b\s*)+\})'
        replace: ','

  loop-pipeline-keywords:
    title: pipeline takes its options as keywords
    since: 24
    ops: transform.loop.pipeline
    old: 'transform.loop.pipeline %loop {iteration_interval = 2, read_latency = 4}'
    new: 'transform.loop.pipeline %loop iteration_interval = 2 read_latency = 4'
    advice: Drop the braces and the commas.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
        %loop = transform.loop.pipeline %none read_latency = 4 : (!transform.op<"scf.for">) -> !transform.any_op
      unchanged: true
    forward:
      - op: transform.loop.pipeline
        find: '\b((?:iteration_interval|read_latency)\s*=\s*\d+\b)\s*:\s*i64\b'
        replace: '\1'
      - op: transform.loop.pipeline
        find: '^(\S+\s+%[\w#$.-]+\s+)\{\s*((?:iteration_interval|read_latency)\s*=\s*\d+\b(?:\s*,\s*(?:iteration_interval|read_latency)\s*=\s*\d+\b)*)\s*\}'
        replace: '\1\2'
      - op: transform.loop.pipeline
        find: ',[ \t]*(?=\s*(?:(?:iteration_interval|read_latency)\s*=\s*\d+\b[\s,]*)+(?::|$))'
        replace: ' '
    backward:
      - op: transform.loop.pipeline
        find: '^(\S+\s+%[\w#$.-]+\s+)((?:iteration_interval|read_latency)\s*=\s*\d+\b(?:\s+(?:iteration_interval|read_latency)\s*=\s*\d+\b)*)'
        replace: '\1{\2}'
      - op: transform.loop.pipeline
        find: '(?<=[\w"])(?=\s+(?:(?:iteration_interval|read_latency)\s*=\s*\d+\b\s*)+\})'
        replace: ','

  loop-peel-partial-as-if:
    title: peel can put the partial iteration in an scf.if
    since: 24
    ops: transform.loop.peel
    old: 'transform.loop.peel %loop'
    new: 'transform.loop.peel %loop partial_as_if = true'
    advice: Before the change, leave the option out; the partial iteration is then a loop.
    symptoms:
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
        %main, %rest = transform.loop.peel %none partial_as_if = true
            : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      unchanged: true

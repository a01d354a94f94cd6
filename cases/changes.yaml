# What upstream changed, oldest first. docs/changes.md describes the keys.
shared:
  - &nothing "module {}"

changes:
  # MLIR 14

  builtin-func-prefix:
    title: the function op is named builtin.func, and later func.func, in place of func
    since: 14
    ops: [func, builtin.func]
    old: func(cse)
    new: builtin.func(cse)
    advice: Name the anchor in full. A pipeline nested under a name that no op has runs on nothing.
    symptoms: "restricted to '(builtin\\.)?func'"
    probe:
      payload:
        ">=15": "func.func @f(%a: i1) { %b = builtin.unrealized_conversion_cast %a : i1 to i8 return }"
        else: "func @f(%a: i1) { %b = builtin.unrealized_conversion_cast %a : i1 to i8 return }"
      pipeline: builtin.func(cse),func.func(cse)
      check: |
        CHECK: @f(
        CHECK-NEXT: return
    forward:
      - {in: pipeline, find: '(?<![\w.@$-])func\(', replace: builtin.func(}
    backward:
      - {in: pipeline, find: '\bbuiltin\.func\(', replace: func(}

  arith-dialect:
    title: arithmetic moves from the standard dialect to arith
    since: 14
    ops: &arith [arith.constant, arith.addf, arith.addi, arith.subf, arith.subi, arith.mulf, arith.muli, arith.divf, arith.negf, arith.cmpf, arith.cmpi]
    old: "%r = addf %a, %b : f32"
    new: "%r = arith.addf %a, %b : f32"
    advice: Put `arith.` before the op's name.
    symptoms: "custom op '(arith\\.)?\\w+' is unknown|Dialect `arith' not found"
    probe:
      payload: "%one = arith.constant 1 : i32"
      pipeline: symbol-dce
      unchanged: true
    forward:
      - in: payload
        find: '= (constant(?= [^@])|(?:(?:add|sub|mul|cmp)[fi]|divf|negf)(?= ))'
        replace: = arith.\1
    backward:
      - in: payload
        find: '= arith\.(constant|(?:add|sub|mul|cmp)[fi]|divf|negf)(?= )'
        replace: = \1

  linalg-passes-on-any-op:
    title: three Linalg passes run on any op, not only on functions
    since: 14
    ops: [linalg-detensorize, linalg-fold-unit-extent-dims, convert-elementwise-to-linalg]
    old: func(linalg-fold-unit-extent-dims)
    new: builtin.module(linalg-fold-unit-extent-dims)
    advice: Nest the pass under the function op, which every release accepts.
    symptoms: "restricted to 'func'"
    probe:
      payload: *nothing
      pipeline: linalg-fold-unit-extent-dims,convert-elementwise-to-linalg
      unchanged: true

  # MLIR 15

  func-dialect:
    title: functions move to the func dialect
    since: 15
    ops: [func, builtin.func, func.func]
    old: func @f()
    new: func.func @f()
    advice: Write `func.func`, in the IR and as the anchor of a pipeline.
    symptoms: "custom op '(builtin\\.|func\\.)?func' is unknown|Dialect `func' not found|restricted to '(builtin|func)\\.func'"
    probe:
      payload: "func.func private @f()"
      pipeline: cse
      unchanged: true
    forward:
      - in: payload
        find: '(?m)^([ \t]*)(?:builtin\.)?func(?= (?:private |public |nested )?@)'
        replace: \1func.func
      - {in: pipeline, find: '\bbuiltin\.func\(', replace: func.func(}
    backward:
      - {in: [payload, check], find: '\bfunc\.func(?= (?:private |public |nested )?@)', replace: func}
      - {in: pipeline, find: '\bfunc\.func\(', replace: builtin.func(}

  cf-dialect:
    title: branches move from the standard dialect to cf
    since: 15
    ops: [br, cond_br, cf.br, cf.cond_br]
    old: br ^next
    new: cf.br ^next
    advice: Put `cf.` before the op's name.
    symptoms: "custom op '(cf\\.)?(cond_)?br' is unknown|Dialect `cf' not found"
    probe:
      payload: |
        func.func @f() {
          cf.br ^next
        ^next:
          return
        }
      pipeline: cse
      unchanged: true
    forward:
      - {in: payload, find: '(?m)^([ \t]*)(br \^|cond_br %)', replace: \1cf.\2}
    backward:
      - {in: payload, find: '\bcf\.(br \^|cond_br %)', replace: \1}

  # MLIR 16

  match-attribute-dictionary:
    title: match filters by a dictionary of attributes, not by one name
    since: 16
    ops: transform.structured.match
    old: transform.structured.match attribute{"last"} in %root
    new: transform.structured.match attributes {last} in %root
    advice: Write `attributes {name}`.
    symptoms: "expected 'in'"
    probe:
      description: Only parsed, since a release build of 17 has no interpreter.
      payload:
        ">=17": |
          func.func @f(%root: !transform.any_op) {
            %none = transform.structured.match attributes {last} in %root : (!transform.any_op) -> !transform.any_op
            return
          }
        else: |
          func.func @f(%root: !pdl.operation) {
            %none = transform.structured.match attributes {last} in %root
            return
          }
      pipeline: symbol-dce
      unchanged: true
    forward:
      - {op: transform.structured.match, find: '\battribute *\{"(\w+)"\}', replace: 'attributes {\1}'}
    backward:
      - {op: transform.structured.match, find: '\battributes *\{(\w+)\}', replace: 'attribute{"\1"}'}

  # MLIR 17

  typed-handles:
    title: match and fuse spell out the types of their handles
    since: 17
    ops: [transform.structured.match, transform.structured.fuse]
    old: transform.structured.match ops{["linalg.fill"]} in %root
    new: 'transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op'
    advice: End the op with its function type. `!transform.any_op` takes the place of `!pdl.operation`.
    symptoms: "expected operation name in quotes"
    probe:
      description: Only parsed, since a release build of 17 has no interpreter.
      payload: |
        func.func @f(%root: !transform.any_op) {
          %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
          %tiled = transform.structured.fuse %none : (!transform.any_op) -> !transform.any_op
          return
        }
      pipeline: symbol-dce
      unchanged: true
    backward:
      - &untyped
        op: transform.structured.match
        in: script
        find: '[ \t]*:[ \t]*(\s*)\(![^()]*\)[ \t]*(\s*)->[ \t]*(\s*)(?:\([^()]*\)|![\w.]+(?:<[^<>]*>)?)'
        replace: \1\2\3
      - {<<: *untyped, op: transform.structured.fuse}
      - {in: script, find: '!transform\.any_op\b', replace: '!pdl.operation'}

  detensorize-on-functions-only:
    title: linalg-detensorize runs only on function-like ops again
    since: 17
    ops: linalg-detensorize
    old: builtin.module(linalg-detensorize)
    new: builtin.module(func.func(linalg-detensorize))
    advice: Nest the pass under `func.func`. As a bare flag it is no longer nested for you.
    symptoms: "unable to schedule pass|trying to schedule (a )?pass"
    probe:
      requires: pass:linalg-detensorize
      payload: *nothing
      pipeline: linalg-detensorize
      diagnostics:
        - error: unable to schedule pass

  generalize-on-any-op:
    title: linalg-generalize-named-ops runs on any op, not only on functions
    since: 17
    ops: linalg-generalize-named-ops
    old: builtin.module(func.func(linalg-generalize-named-ops))
    new: builtin.module(linalg-generalize-named-ops)
    advice: Nest the pass under the function op, which every release accepts.
    symptoms: "restricted to '(builtin\\.|func\\.)?func'"
    probe:
      payload: *nothing
      pipeline: linalg-generalize-named-ops
      unchanged: true

  # MLIR 18

  transform-interpreter:
    title: the pass transform-interpreter runs named sequences
    since: 18
    ops: [transform-interpreter, test-transform-dialect-interpreter]
    old: --test-transform-dialect-interpreter, on a top-level transform.sequence
    new: --transform-interpreter, on transform.named_sequence @__transform_main
    advice: >-
      Move the script into `transform.named_sequence @__transform_main`, in a module with the attribute
      `transform.with_named_sequence`, and run `--transform-interpreter`.
    symptoms: "(transform-interpreter|test-transform-dialect-interpreter)'.*(does not refer to a registered pass|Try:)"
    probe:
      payload: *nothing
      transform: transform.yield
      unchanged: true

  fuse-positional-sizes:
    title: fuse takes its sizes as a list after the handle, besides the dictionary
    since: 18
    ops: transform.structured.fuse
    old: transform.structured.fuse %op {tile_sizes = [4, 8], tile_interchange = [1, 0]}
    new: transform.structured.fuse %op [4, 8] interchange [1, 0]
    advice: Both spellings work up to 21. Before 18, use the dictionary.
    probe:
      description: The keyword `interchange` came with the list, and has outlived it.
      payload: |
        func.func @f(%op: !transform.any_op) {
          %tiled = transform.structured.fuse %op interchange [] : (!transform.any_op) -> !transform.any_op
          return
        }
      pipeline: symbol-dce
      unchanged: true
    backward:
      - op: transform.structured.fuse
        find: '^(transform\S+\s+%[\w#$.-]+\s*)(\[[^\]]*\])(\s*)interchange(\s*\[[^\]]*\])'
        replace: '\1{tile_sizes = \2,\3tile_interchange =\4}'
      - op: transform.structured.fuse
        find: '^(transform\S+\s+%[\w#$.-]+\s*)(\[[^\]]*\])'
        replace: '\1{tile_sizes = \2}'

  # MLIR 19

  convert-to-loops-result:
    title: convert_to_loops returns one handle to all its loops
    since: 19
    ops: transform.structured.convert_to_loops
    upstream: https://github.com/llvm/llvm-project/pull/83984
    old: "transform.structured.convert_to_loops %op : !transform.any_op"
    new: "%loops = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op"
    advice: Give the op a function type with one result. `transform.split_handle` takes the loops apart.
    symptoms: "invalid kind of type specified|cannot name an operation with no results|operation defines 0 results|must be TransformHandleTypeInterface"
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %loops = transform.structured.convert_to_loops %none : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - op: transform.structured.convert_to_loops
        find: '^(transform\S+\s+%[\w#$.-]+\s*:\s*)(![\w.]+(?:<[^<>]*>)?)'
        replace: '\1(\2) -> !transform.any_op'
    backward:
      # Only where nothing uses the result: the old op cannot stand in for that.
      - in: script
        find: '(%[\w$.-]+)[ \t]*=[ \t]*(\s*transform\.structured\.convert_to_loops\b)(?!(?:(?!\btransform\.named_sequence\b)[\s\S])*?\1(?![\w$.-]))'
        replace: \2
      - in: script
        find: '(?m)^([ \t]*transform\.structured\.convert_to_loops\s+%[\w#$.-]+\s*:\s*)\((![^()]*)\)[ \t]*(\s*)->[ \t]*(\s*)(?:\([^(),]*\)|![\w.]+(?:<[^<>]*>)?)'
        replace: \1\2\3\4

  # MLIR 20

  fuse-apply-cleanup:
    title: fuse gains apply_cleanup
    since: 20
    ops: transform.structured.fuse
    old: transform.structured.fuse %op [4, 8]
    new: transform.structured.fuse %op [4, 8] apply_cleanup = true
    advice: Before 20, fold the slices between the producers with `transform.apply_patterns` first.
    symptoms: "ignores the attribute `apply_cleanup`"
    probe:
      description: A value that is wrong in each later spelling, so that a build that knows the name says so.
      payload: *nothing
      transform: |
        %tiled = transform.structured.fuse %root {apply_cleanup = "wrong"} : (!transform.any_op) -> !transform.any_op
      diagnostics:
        - {at: transform.structured.fuse, error: "attribute 'apply_cleanup'"}

  # MLIR 21

  pass-options-dictionary:
    title: apply_registered_pass takes its options as a dictionary
    since: 21
    ops: transform.apply_registered_pass
    upstream: https://github.com/llvm/llvm-project/pull/143159
    old: transform.apply_registered_pass "canonicalize" to %f {options = "top-down=false"}
    new: transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %f
    advice: Move the options before `to`, as `with options = {"name" = value}`. A flag without a value is `= true`.
    symptoms: "attribute 'options'|expected 'to'"
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        %same = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %none
            : (!transform.any_op) -> !transform.any_op
      unchanged: true
    # Each direction moves the options, and converts them while a pair of « and » marks their extent.
    forward:
      - op: transform.apply_registered_pass
        find: '^(transform\S+\s+"[^"]*")(\s+to\s+%[\w#$.-]+)[ \t]*(\s*)\{[ \t]*(\s*)options[ \t]*=[ \t]*(\s*)"[ \t]*([^"\\{}]*?)[ \t]*"[ \t]*(\s*)\}'
        replace: '\1 with options = «\6»\2\3\4\5\7'
      - {op: transform.apply_registered_pass, find: '(?<=[« ])([\w-]+)(?=(?: [^«»]*)?»)', replace: \1=true}
      - {op: transform.apply_registered_pass, find: ' +(?=[^«»]*»)', replace: ', '}
      - {op: transform.apply_registered_pass, find: '([\w-]+)=(true|false|-?\d+)(?=(?:, [^«»]*)?»)', replace: '"\1" = \2'}
      - {op: transform.apply_registered_pass, find: '([\w-]+)=([^\s«»]*?)(?=(?:, [^«»]*)?»)', replace: '"\1" = "\2"'}
      - {op: transform.apply_registered_pass, find: '«([^«»]*)»', replace: '{\1}'}
    backward:
      # Not for params, which a string cannot hold, nor for a dictionary over several lines.
      - op: transform.apply_registered_pass
        find: '^(transform\S+\s+"[^"]*")[ \t]*(\s*)with options[ \t]*=[ \t]*(\s*)\{ *([^{}%«»\n]*?) *\}(\s+to\s+%[\w#$.-]+)'
        replace: '\1\2\3\5 {options = «\4»}'
      - {op: transform.apply_registered_pass, find: ', +(?=[^\[\]«»]*\][^«»]*»)', replace: ','}
      - op: transform.apply_registered_pass
        find: '"?([\w-]+)"? *= *(?:"([^"]*)"|\[([^\]]*)\]|([\w.-]+)(?: *: *\w+)?),? *(?=[^«»]*»)'
        replace: '\1=\2\3\4 '
      - {op: transform.apply_registered_pass, find: '«([^«»]*?) *»', replace: '"\1"'}

  # MLIR 22

  fuse-tile-sizes-keyword:
    title: fuse takes its sizes after the keyword tile_sizes
    since: 22
    ops: transform.structured.fuse
    upstream: https://github.com/llvm/llvm-project/pull/161883
    old: transform.structured.fuse %op [4, 8] apply_cleanup = true
    new: transform.structured.fuse %op tile_sizes [4, 8] {apply_cleanup}
    advice: >-
      Write `tile_sizes [4, 8] interchange [1, 0] {apply_cleanup}`. The dictionary `{tile_sizes = [4, 8]}` still parses,
      but is ignored. Params as sizes, and `use_forall`, come with this change.
    symptoms:
      - "expected ':'"
      - "ignores the attribute `(tile_sizes|tile_interchange|use_forall)`"
      - expects 0 loop results
      - attribute 'apply_cleanup' failed to satisfy
      - "expects interchange (to be a permutation|values to be in range)|duplicate interchange value"
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %tiled, %loop = transform.structured.fuse %none tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.fuse
        find: '^(transform\S+\s+%[\w#$.-]+)[ \t]*(\s*)\['
        replace: '\1 tile_sizes \2['
      # Sizes and interchange leave the dictionary.
      - {op: transform.structured.fuse, find: '(?<=\d) *: *i64(?=[^\[\]]*\])', replace: ''}
      - op: transform.structured.fuse
        find: '^(transform\S+\s+%[\w#$.-]+)([^{:]*\{[^{}]*?)\btile_sizes[ \t]*=[ \t]*(\s*\[[^\]]*\])[ \t]*,?[ \t]*'
        replace: '\1 tile_sizes \3\2'
      - op: transform.structured.fuse
        find: '^(transform[^{:]*?)(\s*(?:apply_cleanup\s*=\s*\w+\s*)?\{[^{}]*?)\btile_interchange[ \t]*=[ \t]*(\s*\[[^\]]*\])[ \t]*,?[ \t]*'
        replace: '\1 interchange \3\2'
      # The flag enters it.
      - op: transform.structured.fuse
        find: '^(transform[^:]*?)[ \t]*\bapply_cleanup *= *false,?'
        replace: \1
      - op: transform.structured.fuse
        find: '^(transform[^{:]*)\bapply_cleanup *= *true[ \t]*(\s*)\{'
        replace: '\1\2{apply_cleanup, '
      - op: transform.structured.fuse
        find: '^(transform[^{:]*)\bapply_cleanup *= *true'
        replace: '\1{apply_cleanup}'
      - op: transform.structured.fuse
        find: '^(transform[^{:]*\{[^{}]*\bapply_cleanup) *= *true'
        replace: \1
      - &no-last-comma {op: transform.structured.fuse, find: ',[ \t]*(\s*)\}', replace: '\1}'}
      - &no-empty-dictionary {op: transform.structured.fuse, find: '[ \t]*\{(\s*)\}', replace: \1}
    backward:
      - op: transform.structured.fuse
        find: '(?<=\s)tile_sizes[ \t]*(\s*\[[-\d\s,]*\])'
        replace: \1
      - op: transform.structured.fuse
        find: '\{([^{}]*?)\bapply_cleanup(?!\s*=),?[ \t]*'
        replace: 'apply_cleanup = true {\1'
      - *no-last-comma
      - *no-empty-dictionary

  schedule-error-names-the-pass:
    title: the error for a pass on the wrong op names the pass
    since: 22
    ops: transform.apply_registered_pass
    old: trying to schedule a pass on an unsupported operation
    new: trying to schedule pass 'NAME' on an unsupported operation
    advice: Expect only `on an unsupported operation`, which every release says.
    symptoms: "trying to schedule (a pass|pass '[^']*') on"
    probe:
      payload: *nothing
      transform: |
        %same = transform.apply_registered_pass "affine-loop-tile" to %root : (!transform.any_op) -> !transform.any_op
      diagnostics:
        - error: trying to schedule pass '
        - error: pass pipeline failed

  # MLIR 23

  detensorize-removed:
    title: linalg-detensorize is removed
    since: 23
    ops: linalg-detensorize
    old: func.func(linalg-detensorize)
    new: no such pass
    advice: Take the pass out of the pipeline, or keep a copy of it in your own tree.
    symptoms: "does not refer to a registered pass|unknown pass or pass pipeline|Unknown command line argument"
    probe:
      payload: *nothing
      pipeline: func.func(linalg-detensorize)
      diagnostics:
        - error: "'linalg-detensorize' does not refer to a registered pass"

  # MLIR 24

  fuse-flag-keywords:
    title: fuse takes apply_cleanup and use_forall as keywords
    since: 24
    ops: transform.structured.fuse
    old: transform.structured.fuse %op tile_sizes [4, 8] {apply_cleanup, use_forall}
    new: transform.structured.fuse %op tile_sizes [4, 8] apply_cleanup use_forall
    advice: Take the flags out of the dictionary.
    symptoms: "'(apply_cleanup|use_forall)' cannot be parsed from attr-dict"
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %tiled, %loop = transform.structured.fuse %none tile_sizes [4] use_forall
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.fuse
        find: '^(transform[^{:]*)\{([^{}]*?)\bapply_cleanup(?!\s*=),?[ \t]*'
        replace: '\1apply_cleanup {\2'
      - op: transform.structured.fuse
        find: '^(transform[^{:]*)\{([^{}]*?)\buse_forall(?!\s*=),?[ \t]*'
        replace: '\1use_forall {\2'
      - *no-last-comma
      - *no-empty-dictionary
    backward:
      - &flag-into-dictionary
        op: transform.structured.fuse
        find: '^(transform[^{:]*\s)(apply_cleanup|use_forall)\b(?!\s*=)[ \t]*([^{:]*)(?:\{([^{}]*)\}[ \t]*)?'
        replace: '\1\3{\2, \4} '
      - *flag-into-dictionary
      - *no-last-comma

  fuse-packed-sizes:
    title: fuse takes all its sizes from one param or handle
    since: 24
    ops: transform.structured.fuse
    old: transform.structured.fuse %op tile_sizes [%rows, %columns]
    new: transform.structured.fuse %op tile_sizes *(%sizes)
    advice: Before 24, take the param apart with `transform.split_handle`, and name a handle for each loop.
    symptoms: "expected '\\['"
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %sizes = transform.param.constant 4 : i64 -> !transform.param<i64>
        %tiled, %loops = transform.structured.fuse %none tile_sizes *(%sizes)
            : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      unchanged: true

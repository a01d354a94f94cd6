# What changed in the tiling ops, oldest first. docs/changes.md describes the keys.
changes:
  tile-using-for-sizes-keyword:
    title: tile_using_for takes its sizes after the keyword tile_sizes
    since: 19
    ops: transform.structured.tile_using_for
    old: transform.structured.tile_using_for %op [4, 8]
    new: transform.structured.tile_using_for %op tile_sizes [4, 8]
    advice: Put `tile_sizes` before the list.
    symptoms: ["expected 'tile_sizes'", "expected '\\['"]
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %tiled, %loop = transform.structured.tile_using_for %none tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.tile_using_for
        find: '^(\S+\s+%[\w#$.-]+)[ \t]*(\s*)\['
        replace: '\1 tile_sizes \2['
    backward:
      - op: transform.structured.tile_using_for
        find: '\btile_sizes[ \t]*(\s*)\['
        replace: '\1['

  tile-using-forall-trailing-types:
    title: tile_using_forall lists the types of dynamic sizes in its signature
    since: 19
    ops: transform.structured.tile_using_forall
    old: "transform.structured.tile_using_forall %op tile_sizes [%n : !transform.param<i64>] : (!transform.any_op) -> ..."
    new: "transform.structured.tile_using_forall %op tile_sizes [%n] : (!transform.any_op, !transform.param<i64>) -> ..."
    advice: Move each size's type from the list to the end of the operand types.
    symptoms: ["expected '[\\]):]'", "expected SSA value or integer", "number of operands and types do not match", "operands present, but expected"]
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %size = transform.param.constant 4 : i64 -> !transform.param<i64>
        %tiled, %loop = transform.structured.tile_using_forall %none tile_sizes [%size]
            : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    # Each application moves one type, so up to six sizes are rewritten.
    forward:
      - &type-to-signature
        op: transform.structured.tile_using_forall
        find: '(?s)\A(.*?[\[(,]\s*%[\w#$.-]+)[ \t]*:[ \t]*(![\w.]+(?:<[^<>]*>)?)(.*:\s*\([^()]*)\)'
        replace: '\1\3, \2)'
      - *type-to-signature
      - *type-to-signature
      - *type-to-signature
      - *type-to-signature
      - *type-to-signature
    backward:
      - &type-to-list
        op: transform.structured.tile_using_forall
        find: '(?s)\A(.*?[\[(,]\s*%[\w#$.-]+)(\s*[,\])].*:\s*\(\s*![\w.]+(?:<[^<>]*>)?),[ \t]*(\s*)(![\w.]+(?:<[^<>]*>)?)'
        replace: '\1 : \4\2\3'
      - *type-to-list
      - *type-to-list
      - *type-to-list
      - *type-to-list
      - *type-to-list

  split-one-handle:
    title: split returns one handle to all parts
    since: 20
    ops: transform.structured.split
    upstream: https://github.com/llvm/llvm-project/pull/111171
    old: "%lower, %upper = transform.structured.split %op after 4 {dimension = 0} : !transform.any_op"
    new: "%parts = transform.structured.split %op after 4 {dimension = 0} : !transform.any_op"
    advice: >-
      Take the parts out of the handle with `transform.split_handle`. It lists the lower parts of all targets and
      then the upper parts, so split several targets inside a `transform.foreach`.
    symptoms: "operation defines [12] results but was provided [12] to bind"
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %parts = transform.structured.split %none after 4 {dimension = 0} : !transform.any_op
      unchanged: true
    # The added op shares the line of the split, so that line numbers stay.
    forward:
      - in: [script]
        find: '(?m)^([ \t]*%[\w$.-]+),[ \t]*%[\w$.-]+(\s*=\s*transform\.structured\.split\s[^{}]*\{[^{}]*\bmultiway\b)'
        replace: '\1\2'
      - in: [script]
        find: '(?m)^([ \t]*)(%([\w$.-]+)(?::2|,[ \t]*%[\w$.-]+))(\s*=\s*transform\.structured\.split\s[^{}]*\{(?![^{}]*\bmultiway\b)[^{}]*\}\s*:\s*(![\w.]+(?:<[^<>]*>)?)(?:\s*,\s*![\w.]+(?:<[^<>]*>)?)?)'
        replace: '\1%parts_of_\3\4  \2 = transform.split_handle %parts_of_\3 : (\5) -> (\5, \5)'
    backward:
      - in: [script]
        find: '(?m)^([ \t]*)%([\w$.-]+)(\s*=\s*transform\.structured\.split\s[^{}]*\{[^{}]*\}\s*:\s*(![\w.]+(?:<[^<>]*>)?)(?:\s*,\s*![\w.]+(?:<[^<>]*>)?)?)'
        replace: '\1%lower_\2, %upper_\2\3  %\2 = transform.merge_handles %lower_\2, %upper_\2 : \4'

  tile-reduction-using-forall-no-commas:
    title: tile_reduction_using_forall has no commas between its clauses
    since: 21
    ops: transform.structured.tile_reduction_using_forall
    old: transform.structured.tile_reduction_using_forall %op by num_threads = [0, 2], tile_sizes = [0, 4]
    new: transform.structured.tile_reduction_using_forall %op by num_threads = [0, 2] tile_sizes = [0, 4]
    advice: Drop the commas before `tile_sizes` and `mapping`.
    symptoms: "expected ':'"
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_forall %none by num_threads = [2] tile_sizes = [4]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.tile_reduction_using_forall
        find: '\][ \t]*,(\s*(?:tile_sizes|mapping)\s*=)(?![^{}]*\})'
        replace: ']\1'
    backward:
      # The first comma always announced tile_sizes, so a mapping needs an empty list before it.
      - op: transform.structured.tile_reduction_using_forall
        find: '(num_threads\s*=\s*\[[^\]]*\])(\s*mapping\s*=)'
        replace: '\1, tile_sizes = []\2'
      - op: transform.structured.tile_reduction_using_forall
        find: '\](\s*(?:tile_sizes|mapping)\s*=)'
        replace: '],\1'

  multitile-sizes-keywords:
    title: multitile_sizes takes dimension, target_size and divisor as keywords
    since: 24
    ops: transform.structured.multitile_sizes
    old: transform.structured.multitile_sizes %op {dimension = 0, target_size = 8, divisor = 2}
    new: transform.structured.multitile_sizes %op dimension = 0 target_size = 8 divisor = 2
    advice: Drop the braces and commas, and keep this order.
    symptoms: ["expected 'dimension'", "expected ':'"]
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %low, %high, %point = transform.structured.multitile_sizes %none dimension = 0 target_size = 4 : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - op: transform.structured.multitile_sizes
        find: '\{(?=[^}]*\b(dimension\s*=\s*-?\d+))(?=[^}]*\b(target_size\s*=\s*-?\d+))(?=[^}]*\b(divisor\s*=\s*-?\d+))[ \t]*(\s*)\w[^,}]*,[ \t]*(\s*)\w[^,}]*,[ \t]*(\s*)\w[^,}\n]*(\s*)\}'
        replace: '\4\1 \5\2 \6\3\7'
      - op: transform.structured.multitile_sizes
        find: &dimension-and-target '\{(?=[^}]*\b(dimension\s*=\s*-?\d+))(?=[^}]*\b(target_size\s*=\s*-?\d+))[ \t]*(\s*)\w[^,}]*,[ \t]*(\s*)\w[^,}\n]*(\s*)\}'
        replace: '\3\1 \4\2\5'
    backward:
      - op: transform.structured.multitile_sizes
        find: '\b(dimension\s*=\s*-?\d+)(\s+target_size\s*=\s*-?\d+)(\s+divisor\s*=\s*-?\d+)'
        replace: '{\1,\2,\3}'
      - op: transform.structured.multitile_sizes
        find: &dimension-and-target-keywords '\b(dimension\s*=\s*-?\d+)(\s+target_size\s*=\s*-?\d+)'
        replace: '{\1,\2}'

  continuous-tile-sizes-keywords:
    title: continuous_tile_sizes takes dimension and target_size as keywords
    since: 24
    ops: transform.structured.continuous_tile_sizes
    old: transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9}
    new: transform.structured.continuous_tile_sizes %op dimension = 0 target_size = 9
    advice: Drop the braces and the comma, and keep this order.
    symptoms: ["expected 'dimension'", "expected ':'"]
    probe:
      payload: |
        func.func @f(%x: f32, %out: tensor<4xf32>) -> tensor<4xf32> {
          %r = linalg.fill ins(%x : f32) outs(%out : tensor<4xf32>) -> tensor<4xf32>
          return %r : tensor<4xf32>
        }
      transform: |
        %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %sizes, %chunks = transform.structured.continuous_tile_sizes %fill dimension = 0 target_size = 4 : (!transform.any_op) -> !transform.param<i64>
      unchanged: true
    forward:
      - op: transform.structured.continuous_tile_sizes
        find: *dimension-and-target
        replace: '\3\1 \4\2\5'
    backward:
      - op: transform.structured.continuous_tile_sizes
        find: *dimension-and-target-keywords
        replace: '{\1,\2}'

  split-reduction-properties:
    title: split_reduction takes its options between angle brackets
    since: 24
    ops: transform.structured.split_reduction
    old: transform.structured.split_reduction %op {split_factor = 4, inner_parallel}
    new: transform.structured.split_reduction %op <split_factor = 4, inner_parallel>
    advice: Replace the braces with angle brackets, and drop the types of the numbers.
    symptoms: ["expected ':'", "inherent attribute"]
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %init, %fill, %partial, %merge = transform.structured.split_reduction %none <split_factor = 4>
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.split_reduction
        find: '(\d)[ \t]*:[ \t]*i64\b'
        replace: '\1'
      - op: transform.structured.split_reduction
        find: '^(\S+\s+%[\w#$.-]+\s*)\{([^{}]*)\}'
        replace: '\1<\2>'
    backward:
      - op: transform.structured.split_reduction
        find: '^(\S+\s+%[\w#$.-]+\s*)<([^<>{}]*)>'
        replace: '\1{\2}'

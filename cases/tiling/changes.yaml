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

  tile-using-forall-warns-of-races:
    title: tile_using_forall warns when threads share a reduction
    since: 19
    ops: transform.structured.tile_using_forall
    upstream: https://github.com/llvm/llvm-project/pull/80813
    old: No diagnostic.
    new: "warning: tiling is not thread safe at axis #0"
    advice: The race was there before. Leave the reduction whole, or use tile_reduction_using_forall.
    symptoms: not thread safe
    probe:
      payload: |
        func.func @f(%a: tensor<4xf32>, %out: tensor<f32>) -> tensor<f32> {
          %r = linalg.dot ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<f32>) -> tensor<f32>
          return %r : tensor<f32>
        }
      transform: |
        %op = transform.structured.match ops{["linalg.dot"]} in %root : (!transform.any_op) -> !transform.any_op
        %tiled, %loop = transform.structured.tile_using_forall %op num_threads [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      diagnostics:
        - warning: not thread safe

  split-multiway:
    title: split can cut one op into many chunks
    since: 19
    ops: transform.structured.split
    old: transform.structured.split %op after %point {dimension = 0}
    new: transform.structured.split %op after %chunks {dimension = 0, multiway}
    advice: Older builds ignore `multiway`. Split once for each chunk there.
    symptoms: ["ignores the attribute `multiway`", "to point to as many operations"]
    probe:
      # split changed its results since, so the probe asks for the op that came with multiway and that makes its chunks.
      requires: transform.structured.continuous_tile_sizes
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
      unchanged: true

  tile-reduction-fill-per-result:
    title: The two tile_reduction ops return one fill for each result of their target
    since: 19
    ops: &tile-reduction [transform.structured.tile_reduction_using_for, transform.structured.tile_reduction_using_forall]
    old: "%fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for ..."
    new: "%fills:2, %partial, %merge, %loop = transform.structured.tile_reduction_using_for ..."
    advice: Older builds take only targets with one result.
    symptoms: expected 4 results
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %handles:5 = transform.structured.tile_reduction_using_for %none by tile_sizes = [4]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      unchanged: true

  tile-reduction-merge-per-result:
    title: The two tile_reduction ops return one merge for each result of their target
    since: 20
    ops: *tile-reduction
    old: "%fills:2, %partial, %merge, %loop = transform.structured.tile_reduction_using_for ..."
    new: "%fills:2, %partial, %merges:2, %loop = transform.structured.tile_reduction_using_for ..."
    advice: For a target with several results, bind as many merges as fills.
    symptoms: 'expected to produce \d+ results \(actually produced \d+\)'
    probe:
      payload: |
        func.func @f(%a: tensor<4xf32>, %out: tensor<f32>) {
          %r:2 = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
              ins(%a : tensor<4xf32>) outs(%out, %out : tensor<f32>, tensor<f32>) {
          ^bb0(%x: f32, %s: f32, %p: f32):
            %sum = arith.addf %s, %x : f32
            %product = arith.mulf %p, %x : f32
            linalg.yield %sum, %product : f32, f32
          } -> (tensor<f32>, tensor<f32>)
          return
        }
      transform: |
        %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
        %handles:6 = transform.structured.tile_reduction_using_for %op by tile_sizes = [2]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      check: "CHECK: scf.for"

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

  tile-reduction-using-forall-any-reductions:
    title: tile_reduction_using_forall takes ops with several reductions or results, and words its refusals anew
    since: 21
    ops: transform.structured.tile_reduction_using_forall
    old: "error: could not tile reduction"
    new: One thread index for each reduction. A refusal comes with a second error, on the target, that gives the cause.
    advice: Update expected diagnostics. Beside `num_threads`, `tile_sizes` no longer has any effect.
    symptoms: [could not tile reduction, tiling parallel dimensions is not supported, to have tensor semantics]
    probe:
      payload: |
        func.func @f(%a: tensor<4x4xf32>, %out: tensor<f32>) {
          %r = linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>) outs(%out : tensor<f32>) dimensions = [0, 1]
          return
        }
      transform: |
        %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
        %handles:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [2, 2]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      check: "CHECK: scf.forall"

  tile-reduction-dims:
    title: The two tile_reduction ops can choose among reductions with reduction_dims
    since: 21
    ops: *tile-reduction
    old: transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 4]
    new: transform.structured.tile_reduction_using_for %op reduction_dims = [2] by tile_sizes = [0, 0, 4]
    advice: Older builds have no such clause, and take every reduction of the op.
    symptoms: "expected 'by'"
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %fill, %partial, %merge, %loop = transform.structured.tile_reduction_using_for %none reduction_dims = [0] by tile_sizes = [4]
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      unchanged: true

  tile-using-for-packed-sizes:
    title: tile_using_for can take all its sizes from one handle
    since: 24
    ops: transform.structured.tile_using_for
    upstream: https://github.com/llvm/llvm-project/pull/214539
    old: transform.structured.tile_using_for %op tile_sizes [%rows, %columns]
    new: transform.structured.tile_using_for %op tile_sizes *(%sizes)
    advice: Older builds need one operand for each size, and return one handle for each loop.
    symptoms: "expected '\\['"
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %sizes = transform.param.constant 4 : i64 -> !transform.param<i64>
        %tiled, %loops = transform.structured.tile_using_for %none tile_sizes *(%sizes)
            : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      unchanged: true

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
        find: '[ \t]*\{(?=[^}]*\b(dimension\s*=\s*-?\d+))(?=[^}]*\b(target_size\s*=\s*-?\d+))(?=[^}]*\b(divisor\s*=\s*-?\d+))[ \t]*(\s*)\w[^,}]*,[ \t]*(\s*)\w[^,}]*,[ \t]*(\s*)\w[^,}\n]*(\s*)\}'
        replace: ' \4\1 \5\2 \6\3\7'
      - op: transform.structured.multitile_sizes
        find: &dimension-and-target '[ \t]*\{(?=[^}]*\b(dimension\s*=\s*-?\d+))(?=[^}]*\b(target_size\s*=\s*-?\d+))[ \t]*(\s*)\w[^,}]*,[ \t]*(\s*)\w[^,}\n]*(\s*)\}'
        replace: ' \3\1 \4\2\5'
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
        replace: ' \3\1 \4\2\5'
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

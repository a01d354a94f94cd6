# Changes of the structured ops and of Linalg's payload ops, oldest first. docs/changes.md describes the keys.
shared:
  nothing: &nothing "func.func private @f()"
  to-angles: &to-angles
    find: '\A(transform[^{}<]*)\{(\s*\w[^{}]*)\}(?=\s*:)'
    replace: '\1<\2>'
  to-braces: &to-braces
    find: '(?s)\A(transform[^{(<]*)<(\s*\w.*?)>(?=\s*:\s*[(!])'
    replace: '\1{\2}'

changes:
  pad-to-multiple-of-keyword:
    title: pad takes pad_to_multiple_of as a keyword, with params allowed
    since: 19
    ops: transform.structured.pad
    old: transform.structured.pad %op {pad_to_multiple_of = [4], padding_dimensions = [0]}
    new: transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]}
    advice: Move the list out of the dictionary, to just after the handle. Left inside, it is ignored.
    symptoms: [pad_to_multiple_of, "expected ':'"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %size = transform.param.constant 4 : i64 -> !transform.param<i64>
        %r:3 = "transform.structured.pad"(%none, %size)
            {padding_dimensions = [0], static_pad_to_multiple_of = array<i64: -9223372036854775808>}
            : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.pad
        find: '\A(transform\S+\s+%[\w#$.-]+)(\s*\{[^{}]*?)\bpad_to_multiple_of[ \t]*=[ \t]*(\[[\d, ]*\])[ \t]*,[ \t]*'
        replace: '\1 pad_to_multiple_of \3\2'
      - op: transform.structured.pad
        find: '\A(transform\S+\s+%[\w#$.-]+)(\s*\{[^{}]*?),?(\s*)\bpad_to_multiple_of[ \t]*=[ \t]*(\[[\d, ]*\])'
        replace: '\1 pad_to_multiple_of \4\2\3'
    backward:
      - op: transform.structured.pad
        find: '[ \t]*pad_to_multiple_of[ \t]*(\[[\d, ]*\])(\s*)\{'
        replace: '\2{pad_to_multiple_of = \1, '

  vectorize-size-types-last:
    title: vectorize lists the types of its size handles after the target's type
    since: 19
    ops: transform.structured.vectorize
    old: "transform.structured.vectorize %op vector_sizes [%n : !transform.any_op] : !transform.any_op"
    new: "transform.structured.vectorize %op vector_sizes [%n] : !transform.any_op, !transform.any_op"
    advice: Move each size's type from the list to the end of the op. Only a list with one handle is rewritten.
    symptoms: ["expected '\\]'", "expected ':'", "expected SSA value or integer"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.structured.vectorize %none vector_sizes [%root] : !transform.any_op, !transform.any_op
      unchanged: true
    forward:
      - op: transform.structured.vectorize
        find: '(vector_sizes\s*\[[^%:]*%[\w#$.-]+)[ \t]*:[ \t]*(![\w.]+(?:<[^<>]*>)?)([^%:]*:\s*![\w.]+(?:<[^<>]*>)?)'
        replace: '\1\3, \2'
    backward:
      - op: transform.structured.vectorize
        find: '(vector_sizes\s*\[[^%:]*%[\w#$.-]+)([,\]][^%:]*:\s*![\w.]+(?:<[^<>]*>)?),[ \t]*(![\w.]+(?:<[^<>]*>)?)'
        replace: '\1 : \3\2'

  specialize-beyond-copy:
    title: specialize recognises fills, elementwise ops and products, and not only copies
    since: 19
    ops: transform.structured.specialize
    old: A generic that adds or multiplies fails to specialize.
    new: It becomes the named op.
    advice: Expect named ops where specialize used to fail, or to be passed over.
    symptoms: failed to apply
    probe:
      payload: |
        func.func @f(%a: memref<2x2xf32>, %b: memref<2x2xf32>, %c: memref<2x2xf32>) {
          linalg.matmul ins(%a, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
          return
        }
      transform: |
        %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
        %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
        %named = transform.structured.specialize %generic : (!transform.any_op) -> !transform.any_op
      unchanged: true

  pad-nofold-flags:
    title: pad's pack_paddings is named nofold_flags, and the old name is silently ignored
    since: 20
    ops: transform.structured.pad
    upstream: https://github.com/llvm/llvm-project/pull/111036
    old: transform.structured.pad %op {pack_paddings = [1, 1, 0]}
    new: transform.structured.pad %op {nofold_flags = [1, 1, 0]}
    advice: Rename the attribute, and the builder's argument. Under the old name no pad gets `nofold`, and those that add nothing fold away.
    symptoms: [pack_paddings, nofold_flags]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %r:3 = "transform.structured.pad"(%none) {nofold_flags = [1]}
            : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - {op: transform.structured.pad, find: '\bpack_paddings\b', replace: nofold_flags}
    backward:
      - {op: transform.structured.pad, find: '\bnofold_flags\b', replace: pack_paddings}

  hoist-transfers-verify-trip:
    title: hoist_redundant_vector_transfers can leave loops that may not run
    since: 20
    ops: transform.structured.hoist_redundant_vector_transfers
    old: The attribute is ignored, and the transfers are hoisted.
    new: transform.structured.hoist_redundant_vector_transfers %func {verify_non_zero_trip}
    advice: Before this change, hoist only from loops that are known to run.
    symptoms: verify_non_zero_trip
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %r = "transform.structured.hoist_redundant_vector_transfers"(%none) {verify_non_zero_trip}
            : (!transform.any_op) -> !transform.any_op
      unchanged: true

  pack-moves-to-linalg:
    title: tensor.pack and tensor.unpack are linalg.pack and linalg.unpack
    since: 21
    ops: [tensor.pack, tensor.unpack, linalg.pack, linalg.unpack, transform.structured.lower_pack, transform.structured.lower_unpack]
    old: tensor.pack %t inner_dims_pos = [0] inner_tiles = [4] into %d
    new: linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %d
    advice: Rename the ops in payloads, match lists, handle types and checks. A match of the old name finds nothing, and reports nothing.
    symptoms: ['(tensor|linalg)\.(un)?pack\b']
    probe:
      payload: |
        func.func @f(%t: tensor<4xf32>, %d: tensor<2x2xf32>) -> tensor<2x2xf32> {
          %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xf32> -> tensor<2x2xf32>
          return %r : tensor<2x2xf32>
        }
      pipeline: cse
      check: "CHECK: linalg.pack"
      unchanged: true
    forward:
      - {find: '(?<![\w.])tensor\.(pack|unpack)\b', replace: 'linalg.\1'}
    backward:
      - {find: '(?<![\w.])linalg\.(pack|unpack)\b', replace: 'tensor.\1'}

  linalg-elemwise-removed:
    title: linalg.elementwise replaces linalg.elemwise_unary and linalg.elemwise_binary
    since: 21
    ops: [linalg.elemwise_unary, linalg.elemwise_binary, linalg.elementwise]
    old: "linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(...)"
    new: "linalg.elementwise kind=#linalg.elementwise_kind<mul> ins(...)"
    advice: >-
      Name the function as the kind; the defaults were exp and add. The new op does not cast, so an op whose operands differ in type is
      not rewritten: write a linalg.generic. A scalar operand needs `indexing_maps`, which is written for a second operand at rank 2.
      A match of the new name finds unary and binary ops alike: add `attributes {kind = ...}` where that matters.
    symptoms: ['linalg\.elemwise_(unary|binary)', 'linalg\.elementwise']
    probe:
      payload: |
        func.func @f(%t: tensor<4xf32>) {
          %r = linalg.elemwise_unary ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
          return
        }
      pipeline: cse
      diagnostics:
        - {at: linalg.elemwise_unary, error: "custom op 'linalg.elemwise_unary' is unknown"}
    forward:
      # Spell the default functions out, then rewrite the ops whose operands need no cast.
      - {in: [payload], find: '(?<![\w."])linalg\.elemwise_unary(?=\s+ins\b)', replace: 'linalg.elemwise_unary {fun = #linalg.unary_fn<exp>}'}
      - {in: [payload], find: '(?<![\w."])linalg\.elemwise_binary(?=\s+ins\b)', replace: 'linalg.elemwise_binary {fun = #linalg.binary_fn<add>}'}
      - {in: [payload], find: '(?<![\w."])linalg\.elemwise_unary(\s*)\{(?![^{}]*\bfun\s*=)', replace: 'linalg.elemwise_unary\1{fun = #linalg.unary_fn<exp>, '}
      - {in: [payload], find: '(?<![\w."])linalg\.elemwise_binary(\s*)\{(?![^{}]*\bfun\s*=)', replace: 'linalg.elemwise_binary\1{fun = #linalg.binary_fn<add>, '}
      - in: [payload]
        find: '(?<![\w."])linalg\.elemwise_\w+(\s*\{[^{}]*?)(?:,[ \t]*)?\bfun\s*=\s*#linalg\.\w+<(\w+)>((?:[^{}]*)\}\s*ins\s*\([^:()]*:\s*\w+<(?:[\d?]+x)*(\w+)\b(?:[^()]*?>\s*,\s*\w+<(?:[\d?]+x)*\4\b)?(?![^()]*>\s*,\s*(?:\w+<(?:[\d?]+x)*)?[fib])[^()]*\)\s*outs\s*\([^:()]*:\s*\w+<(?:[\d?]+x)*\4\b)'
        replace: 'linalg.elementwise kind=#linalg.elementwise_kind<\2>\1\3'
      - in: [payload]
        find: '(?<![\w."])linalg\.elemwise_binary(\s*\{[^{}]*?)(?:,[ \t]*)?\bfun\s*=\s*#linalg\.\w+<(\w+)>([^{}]*\}\s*ins\s*\([^:()]*:\s*(\w+<[\d?]+x[\d?]+x([a-z]\w+)>)\s*,\s*\5\s*\)\s*outs\s*\([^:()]*:\s*\4)'
        replace: 'linalg.elementwise kind=#linalg.elementwise_kind<\2> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]\1\3'
      - {in: [payload], find: '(linalg\.elementwise kind=[^{}%]*\{\s*),[ \t]*', replace: '\1'}
      - {in: [payload], find: '(linalg\.elementwise kind=[^{}%]*?)[ \t]*\{[ \t]*\}', replace: '\1'}
      - {in: [script], find: '\bfun(\s*=\s*)#linalg\.(?:unary|binary)_fn<', replace: 'kind\1#linalg.elementwise_kind<'}
      - {in: [script], find: '"linalg\.elemwise_(?:unary|binary)"(?:[ \t]*,[ \t]*"linalg\.elemwise_(?:unary|binary)")?(?!\()', replace: '"linalg.elementwise"'}
      - {in: [check], find: 'linalg\.elemwise_\w+ \{fun = #linalg\.\w+<(\w+)>\}', replace: 'linalg.elementwise kind=#linalg.elementwise_kind<\1>'}
      - {in: [check], find: 'linalg\.elemwise_(?:unary|binary) ins\b', replace: 'linalg.elementwise {{.*}} ins'}
      - {in: [check], find: 'linalg\.elemwise_(?:unary|binary)\b', replace: linalg.elementwise}
    backward:
      - in: [payload, check]
        find: 'linalg\.elementwise\s+kind\s*=\s*#linalg\.elementwise_kind<(add|sub|mul|div|div_unsigned|(?:max|min)_(?:un)?signed|powf)>(?!\s*indexing_maps)'
        replace: 'linalg.elemwise_binary {fun = #linalg.binary_fn<\1>}'
      - in: [payload, check]
        find: 'linalg\.elementwise\s+kind\s*=\s*#linalg\.elementwise_kind<(?!select)(\w+)>(?!\s*indexing_maps)'
        replace: 'linalg.elemwise_unary {fun = #linalg.unary_fn<\1>}'
      - {in: [payload], find: '(linalg\.elemwise_\w+ \{fun = #linalg\.\w+<\w+>)\}(\s*)\{', replace: '\1,\2'}
      - {in: [check], find: 'linalg\.elementwise\b', replace: 'linalg.elemwise_{{[a-z]+}}'}
      - {in: [script], find: '\bkind(\s*=\s*)#linalg\.elementwise_kind<(add|sub|mul|div|div_unsigned|(?:max|min)_(?:un)?signed|powf)>', replace: 'fun\1#linalg.binary_fn<\2>'}
      - {in: [script], find: '\bkind(\s*=\s*)#linalg\.elementwise_kind<', replace: 'fun\1#linalg.unary_fn<'}
      - {op: transform.structured.match, find: '"linalg\.elementwise"(?=\s*[,\]])', replace: '"linalg.elemwise_unary", "linalg.elemwise_binary"'}

  matmul-indexing-maps-first:
    title: linalg.matmul prints its indexing_maps before its operands
    since: 21
    ops: linalg.matmul
    old: linalg.matmul ins(...) outs(...) -> tensor<4x8xf32> indexing_maps = [...]
    new: linalg.matmul indexing_maps = [...] ins(...) outs(...) -> tensor<4x8xf32>
    advice: MLIR 20 prints the maps last, but reads them only in front. Payloads stay as they are; move the maps in checks.
    symptoms: indexing_maps
    probe:
      payload: |
        func.func @f(%t: memref<2x2xf32>) {
          linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
              ins(%t, %t : memref<2x2xf32>, memref<2x2xf32>) outs(%t : memref<2x2xf32>)
          return
        }
      pipeline: cse
      check: "CHECK: linalg.matmul indexing_maps"
      unchanged: true

  winograd-fmr:
    title: winograd_conv2d and the Winograd payload ops take one enum, fmr, for m and r
    since: 21
    ops: [transform.structured.winograd_conv2d, linalg.winograd_filter_transform, linalg.winograd_input_transform, linalg.winograd_output_transform]
    old: transform.structured.winograd_conv2d %op {m = 4, r = 3}
    new: "transform.structured.winograd_conv2d %op {fmr = 1 : i32}"
    advice: F(2, 3) is 0, F(4, 3) is 1 and F(2, 5) is 2. In a payload, `m(4) r(3)` becomes `fmr(F_4_3)`.
    symptoms: ["requires attribute '(fmr|m|r)'", "expected '(fmr|m)'", '\bfmr\(', '\bm\(\d\) r\(\d\)']
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %r = "transform.structured.winograd_conv2d"(%none) {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - {op: &winograd transform.structured.winograd_conv2d, find: '\bm\s*=\s*2(?: : i64)?,(\s*)r\s*=\s*3(?: : i64)?', replace: 'fmr =\g<1>0 : i32'}
      - {op: *winograd, find: '\bm\s*=\s*4(?: : i64)?,(\s*)r\s*=\s*3(?: : i64)?', replace: 'fmr =\g<1>1 : i32'}
      - {op: *winograd, find: '\bm\s*=\s*2(?: : i64)?,(\s*)r\s*=\s*5(?: : i64)?', replace: 'fmr =\g<1>2 : i32'}
      - {find: '(linalg\.winograd_\w+\s+)m\((\d)\)[ \t]*r\((\d)\)', replace: '\1fmr(F_\2_\3)'}
    backward:
      - {op: *winograd, find: '\bfmr\s*=\s*0\s*:\s*i32', replace: 'm = 2, r = 3'}
      - {op: *winograd, find: '\bfmr\s*=\s*1\s*:\s*i32', replace: 'm = 4, r = 3'}
      - {op: *winograd, find: '\bfmr\s*=\s*2\s*:\s*i32', replace: 'm = 2, r = 5'}
      - {find: '(linalg\.winograd_\w+\s+)fmr\(F_(\d)_(\d)\)', replace: '\1m(\2) r(\3)'}

  matmul-transpose-removed:
    title: linalg.matmul and linalg.batch_matmul with indexing_maps replace the _transpose_a and _transpose_b ops
    since: 22
    ops:
      - linalg.matmul_transpose_a
      - linalg.matmul_transpose_b
      - linalg.batch_matmul_transpose_a
      - linalg.batch_matmul_transpose_b
      - transform.structured.transpose_matmul
    old: linalg.matmul_transpose_b ins(...)
    new: linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(...)
    advice: >-
      Give the plain op the transposed maps. A match of the plain name finds untransposed products too, and a rewritten check
      no longer tells which operand is transposed: pin the maps or the operands' shapes.
    symptoms: ['matmul_transpose_[ab]', indexing_maps]
    probe:
      payload: |
        func.func @f(%t: memref<2x2xf32>) {
          linalg.matmul_transpose_a ins(%t, %t : memref<2x2xf32>, memref<2x2xf32>) outs(%t : memref<2x2xf32>)
          return
        }
      pipeline: cse
      requires: ">=17"
      diagnostics:
        - {at: linalg.matmul_transpose_a, error: "custom op 'linalg.matmul_transpose_a' is unknown"}
    forward:
      - in: [payload]
        find: '(?<![\w."])linalg\.matmul_transpose_a\b'
        replace: linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      - in: [payload]
        find: '(?<![\w."])linalg\.matmul_transpose_b\b'
        replace: linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      - in: [payload]
        find: '(?<![\w."])linalg\.batch_matmul_transpose_a\b'
        replace: linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, k, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      - in: [payload]
        find: '(?<![\w."])linalg\.batch_matmul_transpose_b\b'
        replace: linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      - {in: [script], find: '"linalg\.((?:batch_)?matmul)_transpose_[ab]"', replace: '"linalg.\1"'}
      - {in: [check], find: 'linalg\.((?:batch_)?matmul)_transpose_[ab]\b', replace: 'linalg.\1 indexing_maps = [{{.*}}]'}
    # There is no way back: MLIR 20 and 21 read the maps, and a match of the plain name would miss a renamed op.

  vectorize-contraction-and-size-options:
    title: vectorize has the options create_named_contraction and assume_dynamic_dims_match_vec_sizes
    since: 22
    ops: transform.structured.vectorize
    old: The attributes are ignored.
    new: transform.structured.vectorize %op {create_named_contraction}
    advice: Before this change, follow vectorize with `apply_patterns.vector.reduction_to_contract` to get a contraction.
    symptoms: [create_named_contraction, assume_dynamic_dims_match_vec_sizes]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        "transform.structured.vectorize"(%none) {create_named_contraction, assume_dynamic_dims_match_vec_sizes} : (!transform.any_op) -> ()
      unchanged: true

  lower-unpack-returns-copy:
    title: lower_unpack returns a fifth handle, to the linalg.copy
    since: 23
    ops: transform.structured.lower_unpack
    old: "%empty, %transpose, %collapse, %slice = transform.structured.lower_unpack %op"
    new: "%empty, %transpose, %collapse, %slice, %copy = transform.structured.lower_unpack %op"
    advice: Add a result of type `!transform.op<"linalg.copy">`.
    symptoms: ['expected [45] results']
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
        %r:5 = transform.structured.lower_unpack %none : (!transform.op<"linalg.unpack">)
            -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">,
                !transform.op<"tensor.extract_slice">, !transform.op<"linalg.copy">)
      unchanged: true
    forward:
      - {in: [script], find: '(?m)^([ \t]*%[\w$.-]+):4(?=\s*=\s*"?transform\.structured\.lower_unpack\b)', replace: '\1:5'}
      - {in: [script], find: '(?m)^([ \t]*(?:%[\w$.-]+[ \t]*,[ \t]*){3}%([\w$.-]+))(?=\s*=\s*"?transform\.structured\.lower_unpack\b)', replace: '\1, %copy_\2'}
      - {op: transform.structured.lower_unpack, find: '(!transform\.op<"tensor\.extract_slice">)(?=\s*\))', replace: '\1, !transform.op<"linalg.copy">'}
    backward:
      - {in: [script], find: '(?m)^([ \t]*%[\w$.-]+):5(?=\s*=\s*"?transform\.structured\.lower_unpack\b)', replace: '\1:4'}
      - {in: [script], find: '(?m)^([ \t]*(?:%[\w$.-]+[ \t]*,[ \t]*){3}%[\w$.-]+)[ \t]*,[ \t]*%[\w$.-]+(?=\s*=\s*"?transform\.structured\.lower_unpack\b)', replace: '\1'}
      - {op: transform.structured.lower_unpack, find: ',[ \t]*(\s*)!transform\.op<"linalg\.copy">', replace: '\1'}

  lower-pack-dynamic-tiles:
    title: lower_pack accepts a tile size that is known only at run time
    since: 24
    ops: [transform.structured.lower_pack, linalg.pack]
    old: "error: cannot lower to pad + expand + transpose"
    new: The expand_shape takes its sizes from the destination.
    advice: A script that counted on the refusal, in `alternatives` for example, now lowers the pack.
    symptoms: cannot lower to pad \+ expand \+ transpose
    probe:
      payload: |
        func.func @f(%t: tensor<?xf32>, %size: index, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
          %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%size] into %d : tensor<?xf32> -> tensor<?x?xf32>
          return %r : tensor<?x?xf32>
        }
      transform: |
        %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
        %r:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
            -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
      check: "CHECK: tensor.expand_shape"

  img2col-dilations:
    title: convert_conv2d_to_img2col accepts dilated convolutions
    since: 24
    ops: transform.structured.convert_conv2d_to_img2col
    old: "error: failed to apply"
    new: The windows are read with the dilation.
    advice: A script that counted on the refusal now converts these convolutions too.
    symptoms: failed to apply
    probe:
      payload: |
        func.func @f(%i: tensor<1x4x4x1xf32>, %f: tensor<2x2x1x1xf32>, %o: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
          %r = linalg.conv_2d_nhwc_hwcf {dilations = dense<2> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
              ins(%i, %f : tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) outs(%o : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
          return %r : tensor<1x2x2x1xf32>
        }
      transform: |
        %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
        %r:2 = transform.structured.convert_conv2d_to_img2col %conv : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      check: "CHECK: linalg.generic"

  elementwise-kind-in-angles:
    title: linalg.elementwise takes its kind in bare angle brackets
    since: 24
    ops: linalg.elementwise
    old: "linalg.elementwise kind=#linalg.elementwise_kind<add> ins(...)"
    new: linalg.elementwise <add> ins(...)
    advice: Drop `kind=#linalg.elementwise_kind`.
    symptoms: ["expected '<'", "expected 'kind'", 'linalg\.elementwise']
    probe:
      payload: |
        func.func @f(%t: memref<4xf32>) {
          linalg.elementwise <exp> ins(%t : memref<4xf32>) outs(%t : memref<4xf32>)
          return
        }
      pipeline: cse
      check: "CHECK: linalg.elementwise <exp>"
      unchanged: true
    forward:
      - {find: '(linalg\.elementwise\s+)kind\s*=\s*#linalg\.elementwise_kind<', replace: '\1<'}
    backward:
      - {find: '(linalg\.elementwise\s+)<(?=\w+>)', replace: '\1kind=#linalg.elementwise_kind<'}

  named-elementwise-removed:
    title: linalg.elementwise replaces linalg.add, linalg.exp and the other named elementwise ops
    since: 24
    ops: [linalg.abs, linalg.add, linalg.ceil, linalg.div, linalg.div_unsigned, linalg.erf, linalg.exp, linalg.floor, linalg.log,
          linalg.max, linalg.min, linalg.mul, linalg.negf, linalg.powf, linalg.reciprocal, linalg.round, linalg.rsqrt,
          linalg.select, linalg.sqrt, linalg.square, linalg.sub, linalg.tanh]
    old: linalg.add ins(...)
    new: linalg.elementwise <add> ins(...)
    advice: >-
      The op's name becomes the kind; max and min become max_signed and min_signed. A match of one such name gets
      `attributes {kind = ...}`. In a list of several names the kind cannot be told, so the match finds every linalg.elementwise.
    symptoms: ['linalg\.(abs|add|ceil|div|div_unsigned|erf|exp|floor|log|max|min|mul|negf|powf|reciprocal|round|rsqrt|select|sqrt|square|sub|tanh)\b']
    probe:
      payload: |
        func.func @f(%t: memref<4xf32>) {
          linalg.add ins(%t, %t : memref<4xf32>, memref<4xf32>) outs(%t : memref<4xf32>)
          return
        }
      pipeline: cse
      requires: ">=17"
      diagnostics:
        - {at: linalg.add, error: "custom op 'linalg.add' is unknown"}
    forward:
      - {find: '(?<![\w.#])linalg\.(max|min)\b(?![.(])', replace: 'linalg.\1_signed'}
      - in: [payload, check]
        find: '(?<![\w.#"])linalg\.(abs|add|ceil|div|div_unsigned|erf|exp|floor|log|m(?:ax|in)_signed|mul|negf|powf|reciprocal|round|rsqrt|select|sqrt|square|sub|tanh)\b'
        replace: 'linalg.elementwise <\1>'
      - op: transform.structured.match
        find: '\[\s*"linalg\.(abs|add|ceil|div|div_unsigned|erf|exp|floor|log|m(?:ax|in)_signed|mul|negf|powf|reciprocal|round|rsqrt|select|sqrt|square|sub|tanh)"\s*\]\s*\}(\s*)attributes\s*\{'
        replace: '["linalg.elementwise"]}\2attributes {kind = #linalg.elementwise_kind<\1>, '
      - op: transform.structured.match
        find: '\[\s*"linalg\.(abs|add|ceil|div|div_unsigned|erf|exp|floor|log|m(?:ax|in)_signed|mul|negf|powf|reciprocal|round|rsqrt|select|sqrt|square|sub|tanh)"\s*\]\s*\}(?!\s*interface)'
        replace: '["linalg.elementwise"]} attributes {kind = #linalg.elementwise_kind<\1>}'
      - in: [script]
        find: '"linalg\.(?:abs|add|ceil|div|div_unsigned|erf|exp|floor|log|m(?:ax|in)_signed|mul|negf|powf|reciprocal|round|rsqrt|select|sqrt|square|sub|tanh)"'
        replace: '"linalg.elementwise"'

  structured-properties-in-angles:
    title: pad, promote, bufferize_to_allocation and vectorize_children_and_apply_patterns take their options in angle brackets
    since: 24
    ops:
      - transform.structured.pad
      - transform.structured.promote
      - transform.structured.bufferize_to_allocation
      - transform.structured.vectorize_children_and_apply_patterns
    old: transform.structured.promote %op {operands_to_promote = [0], use_alloca}
    new: transform.structured.promote %op <operands_to_promote = [0], use_alloca>
    advice: Replace the braces with angle brackets, and write `alignment` without a type. Attributes of your own stay in braces, after them.
    symptoms: [cannot be parsed from attr-dict, "expected ':'"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %r = transform.structured.promote %none <use_alloca> : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - {op: transform.structured.promote, find: '(?s)\A(transform.*?\balignment\s*=\s*\d+)[ \t]*:[ \t]*i64', replace: '\1'}
      - {op: transform.structured.pad, <<: *to-angles}
      - {op: transform.structured.promote, <<: *to-angles}
      - {op: transform.structured.bufferize_to_allocation, <<: *to-angles}
      - {op: transform.structured.vectorize_children_and_apply_patterns, <<: *to-angles}
    backward:
      - {op: transform.structured.pad, <<: *to-braces}
      - {op: transform.structured.promote, <<: *to-braces}
      - {op: transform.structured.bufferize_to_allocation, <<: *to-braces}
      - {op: transform.structured.vectorize_children_and_apply_patterns, <<: *to-braces}

  structured-options-as-keywords:
    title: vectorize, lower_pack, lower_unpack and three more structured ops take their options as keywords
    since: 24
    ops:
      - transform.structured.vectorize
      - transform.structured.lower_pack
      - transform.structured.lower_unpack
      - transform.structured.pad_tiling_interface
      - transform.structured.hoist_redundant_vector_transfers
      - transform.structured.winograd_conv2d
    old: transform.structured.vectorize %op vector_sizes [4] {vectorize_nd_extract}
    new: transform.structured.vectorize %op vector_sizes [4] vectorize_nd_extract
    advice: "Drop the braces, and the commas between the options. `{fmr = 1 : i32}` becomes `fmr(F_4_3)`."
    symptoms: [cannot be parsed from attr-dict, "expected ':'", "expected 'fmr'"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.structured.vectorize %none create_named_contraction : !transform.any_op
      unchanged: true
    forward:
      - {op: transform.structured.vectorize, find: ', ?(?=[\w\s,]*\}\s*:\s*!)', replace: ' '}
      - {op: transform.structured.vectorize, find: '\{([\w\s]+)\}(?=\s*:\s*!)', replace: '\1'}
      - {op: transform.structured.lower_*pack, find: '\A(transform[^{}]*)\{(\s*lower\w+\s*=\s*\w+\s*)\}', replace: '\1\2'}
      - {op: transform.structured.pad_tiling_interface, find: '\A(transform[^{}]*)\{(\s*padding_values\s*=\s*\[[^{}\]]*\]\s*)\}', replace: '\1\2'}
      - {op: transform.structured.hoist_redundant_vector_transfers, find: '\A(transform[^{}]*)\{(\s*verify_non_zero_trip\s*)\}', replace: '\1\2'}
      - {op: *winograd, find: '\A(transform[^{}]*)\{\s*fmr\s*=\s*0\s*:\s*i32\s*\}', replace: '\1fmr(F_2_3)'}
      - {op: *winograd, find: '\A(transform[^{}]*)\{\s*fmr\s*=\s*1\s*:\s*i32\s*\}', replace: '\1fmr(F_4_3)'}
      - {op: *winograd, find: '\A(transform[^{}]*)\{\s*fmr\s*=\s*2\s*:\s*i32\s*\}', replace: '\1fmr(F_2_5)'}
    backward:
      - op: transform.structured.vectorize
        find: '\b(vectorize_nd_extract|assume_dynamic_dims_match_vec_sizes|create_named_contraction)(?=\s+(?:vectorize_nd|assume_|create_))'
        replace: '\1,'
      - op: transform.structured.vectorize
        find: '\b((?:(?:vectorize_nd_extract|assume_dynamic_dims_match_vec_sizes|create_named_contraction)(?:,\s+)?)+)(?=\s*:)'
        replace: '{\1}'
      - {op: transform.structured.lower_*pack, find: '\b(lower\w+Slice\s*=\s*\w+)(?=\s*:)', replace: '{\1}'}
      - {op: transform.structured.pad_tiling_interface, find: '\b(padding_values\s*=\s*\[[^\]]*\])(?=\s*:)', replace: '{\1}'}
      - {op: transform.structured.hoist_redundant_vector_transfers, find: '\b(verify_non_zero_trip)(?=\s*:)', replace: '{\1}'}
      - {op: *winograd, find: '\bfmr\(F_2_3\)', replace: '{fmr = 0 : i32}'}
      - {op: *winograd, find: '\bfmr\(F_4_3\)', replace: '{fmr = 1 : i32}'}
      - {op: *winograd, find: '\bfmr\(F_2_5\)', replace: '{fmr = 2 : i32}'}

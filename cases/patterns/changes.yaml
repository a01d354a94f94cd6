# Changes of the pattern sets, of the smaller extensions and of their payload dialects, oldest first. docs/changes.md describes the keys.
shared:
  nothing: &nothing "func.func private @f()"

changes:
  expand-shape-output-shape:
    title: expand_shape lists the sizes of its result after output_shape
    since: 19
    ops: [tensor.expand_shape, memref.expand_shape]
    old: "tensor.expand_shape %t [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>"
    new: "tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>"
    advice: List the result's sizes. Only static results are rewritten; for a dynamic size, compute the value and pass it.
    symptoms: ["expected 'output_shape'", "expected ':'"]
    probe:
      payload: |
        func.func @f(%t: tensor<6xf32>) -> tensor<2x3xf32> {
          %r = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
          return %r : tensor<2x3xf32>
        }
      pipeline: cse
      check: "CHECK: output_shape"
      unchanged: true
    forward:
      - in: payload
        find: '(\b(?:tensor|memref)\.expand_shape\s+%[\w#$.-]+\s*\[[\[\]\d,\s]*\])(\s*:[^:%]*?\sinto\s+\w+<(\d+(?:x\d+)*)x[a-z!])'
        replace: '\1 output_shape [\3]\2'
      - {op: "*.expand_shape", in: payload, find: '(?<=\d)x(?=[\dx]+\]\s*:)', replace: ', '}
    backward:
      - {in: payload, find: '(?<=\])([ \t]*\n)?[ \t]*output_shape[ \t]*\[[^\[\]\n]*\]', replace: '\1'}

  rewrite-as-constant-aggressive:
    title: The patterns tensor.rewrite_as_constant gain the option aggressive, and fold pads
    since: 19
    ops: transform.apply_patterns.tensor.rewrite_as_constant
    old: transform.apply_patterns.tensor.rewrite_as_constant
    new: transform.apply_patterns.tensor.rewrite_as_constant aggressive
    advice: An older build has no such option.
    symptoms: aggressive
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %none {
          transform.apply_patterns.tensor.rewrite_as_constant aggressive
        } : !transform.any_op
      unchanged: true

  bufferization-casts-name-both-types:
    title: bufferization.to_tensor and to_memref name the tensor type as well as the memref type
    since: 20
    ops: [bufferization.to_tensor, bufferization.to_memref, bufferization.to_buffer]
    old: "bufferization.to_tensor %m : memref<4xf32>"
    new: "bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>"
    advice: Write the operand's type, `to`, and the result's type.
    symptoms: ["expected 'to'", "custom op 'to' is unknown", "invalid kind of [tT]ype specified", "bufferization\\.to_(tensor|memref|buffer)"]
    probe:
      payload: |
        func.func @f(%m: memref<4xf32>) -> tensor<4xf32> {
          %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
          return %t : tensor<4xf32>
        }
      pipeline: cse
      check: "CHECK: bufferization.to_tensor"
      unchanged: true
    forward:
      - in: [payload, check]
        find: '(?m)(\bbufferization\.to_tensor\s[^:\n]*\s*:\s*)(memref<([^,<>\n]+(?:<[^<>\n]*>)?)(?:,(?:(?! to )[^\n])*)?>)(?=[ \t]*(?:$|//|loc\())(?!\s*to\s)'
        replace: '\1\2 to tensor<\3>'
      - in: [payload, check]
        find: '(\bbufferization\.to_(?:memref|buffer)\s[^:\n]*\s*:\s*)(memref<([^,<>\n]+(?:<[^<>\n]*>)?)[,>])'
        replace: '\1tensor<\3> to \2'
    backward:
      - in: [payload, check]
        find: '(\bbufferization\.to_tensor\s[^:\n]*\s*:\s*memref<[^\n]*>)(?:[ \t]*(\n))?[ \t]*to tensor<(?:[^<>\n]|<[^<>\n]*>)*>'
        replace: '\1\2'
      - in: [payload, check]
        find: '(\bbufferization\.to_(?:memref|buffer)\s[^:\n]*\s*:\s*)tensor<(?:[^<>\n]|<[^<>\n]*>)*>(?:[ \t]*(\n))?[ \t]*to[ \t]*'
        replace: '\1\2'

  to-memref-becomes-to-buffer:
    title: bufferization.to_memref is named bufferization.to_buffer
    since: 21
    ops: [bufferization.to_memref, bufferization.to_buffer]
    old: "bufferization.to_memref %t : tensor<4xf32> to memref<4xf32>"
    new: "bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>"
    advice: Rename the op in payloads, match lists, handle types and checks. A match of the old name finds nothing, and reports nothing.
    symptoms: ['\bto_(memref|buffer)\b']
    probe:
      payload: |
        func.func @f(%t: tensor<4xf32>) -> memref<4xf32> {
          %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
          return %m : memref<4xf32>
        }
      pipeline: cse
      check: "CHECK: bufferization.to_buffer"
      unchanged: true
    forward:
      - {find: '(?<![\w.])bufferization\.to_memref\b', replace: bufferization.to_buffer}
    backward:
      - {find: '(?<![\w.])bufferization\.to_buffer\b', replace: bufferization.to_memref}

  lower-gather-only-unrolls:
    title: The patterns vector.lower_gather stop at gathers of one dimension
    since: 21
    ops: transform.apply_patterns.vector.lower_gather
    old: Every gather becomes one conditional load for each element.
    new: A gather of several dimensions is unrolled, and one of one dimension stays.
    advice: Expect `vector.gather` where there were `scf.if` and `vector.load`. The conversion to LLVM lowers it on memrefs.
    symptoms: ['vector\.(gather|load)', 'scf\.if', unchanged]
    probe:
      payload: |
        func.func @f(%m: memref<8xf32>, %i: index, %at: vector<1x2xi32>, %mask: vector<1x2xi1>, %v: vector<1x2xf32>) -> vector<1x2xf32> {
          %r = vector.gather %m[%i] [%at], %mask, %v
              : memref<8xf32>, vector<1x2xi32>, vector<1x2xi1>, vector<1x2xf32> into vector<1x2xf32>
          return %r : vector<1x2xf32>
        }
      transform: |
        %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %f {
          transform.apply_patterns.vector.lower_gather
        } : !transform.any_op
      check: "CHECK: vector.gather"

  global-id-uses-arith:
    title: gpu.global_id is rewritten with arith ops in place of index ops
    since: 22
    ops: [transform.apply_patterns.gpu.gpu_rewrite_patterns, index.mul, index.add]
    old: index.mul and index.add
    new: arith.muli and arith.addi
    advice: Update the checks.
    symptoms: ['index\.(mul|add)', 'arith\.(muli|addi)']
    probe:
      payload: |
        func.func @f() -> index {
          %id = gpu.global_id x
          return %id : index
        }
      transform: |
        %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %f {
          transform.apply_patterns.gpu.gpu_rewrite_patterns
        } : !transform.any_op
      check: "CHECK: arith.muli"

  split-transfer-fills-with-a-store:
    title: The patterns vector.split_transfer_full_partial fill their buffer without linalg.fill
    since: 24
    ops: [transform.apply_patterns.vector.split_transfer_full_partial, linalg.fill]
    old: linalg.fill writes the padding.
    new: A broadcast of the padding is stored through vector.type_cast.
    advice: Update the checks, and drop the steps that match the fill.
    symptoms: ['linalg\.fill', 'vector\.type_cast']
    probe:
      payload: |
        func.func @f(%m: memref<?xf32>, %i: index, %x: f32) -> vector<4xf32> {
          %r = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32>
          return %r : vector<4xf32>
        }
      transform: |
        %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %f {
          transform.apply_patterns.vector.split_transfer_full_partial
        } : !transform.any_op
      check: "CHECK: vector.type_cast"

  bufferize-and-multibuffer-angle-brackets:
    title: one_shot_bufferize and multibuffer take their options in angle brackets
    since: 24
    ops: [transform.bufferization.one_shot_bufferize, transform.memref.multibuffer]
    old: transform.memref.multibuffer %alloc {factor = 2}
    new: transform.memref.multibuffer %alloc <factor = 2>
    advice: Write `<...>` in place of `{...}`.
    symptoms: [cannot be parsed from attr-dict, missing required attribute, "expected ':'"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        %new = transform.bufferization.one_shot_bufferize %none <allow_unknown_ops = true> : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - {op: transform.bufferization.one_shot_bufferize, find: '(%[\w#$.-]+\s*)\{(\s*\w[^{}]*)\}(?=\s*:)', replace: '\1<\2>'}
      - {op: transform.memref.multibuffer, find: '(factor\s*=\s*-?\d+)[ \t]*:[ \t]*i64', replace: '\1'}
      - {op: transform.memref.multibuffer, find: '(%[\w#$.-]+\s*)\{(\s*\w[^{}]*)\}(?=\s*:)', replace: '\1<\2>'}
    backward:
      - {op: transform.bufferization.one_shot_bufferize, find: '(%[\w#$.-]+\s*)<(\s*\w[^<>]*)>(?=\s*:)', replace: '\1{\2}'}
      - {op: transform.memref.multibuffer, find: '(%[\w#$.-]+\s*)<(\s*\w[^<>]*)>(?=\s*:)', replace: '\1{\2}'}

  make-loop-independent-keyword:
    title: make_loop_independent takes num_loops as a keyword
    since: 24
    ops: [transform.tensor.make_loop_independent, transform.memref.make_loop_independent]
    old: transform.tensor.make_loop_independent %op {num_loops = 1}
    new: transform.tensor.make_loop_independent %op num_loops = 1
    advice: Drop the braces.
    symptoms: ["expected 'num_loops'", "expected ':'"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        %new = transform.tensor.make_loop_independent %none num_loops = 1 : (!transform.any_op) -> !transform.any_op
      unchanged: true
    forward:
      - {op: "transform.*.make_loop_independent", find: '\{[ \t]*(num_loops\s*=\s*\d+)(?:[ \t]*:[ \t]*i64)?[ \t]*\}', replace: '\1'}
    backward:
      - {op: "transform.*.make_loop_independent", find: '(%[\w#$.-]+\s+)(num_loops\s*=\s*\d+)', replace: '\1{\2}'}

  replace-func-signature-keyword:
    title: replace_func_signature takes adjust_func_calls as a keyword
    since: 24
    ops: transform.func.replace_func_signature
    old: transform.func.replace_func_signature ... at %module {adjust_func_calls}
    new: transform.func.replace_func_signature ... at %module adjust_func_calls
    advice: Drop the braces.
    symptoms: [cannot be parsed from attr-dict, "expected ':'"]
    probe:
      payload: |
        func.func @f(%a: f32, %b: i32) {
          return
        }
      transform: |
        %r:2 = transform.func.replace_func_signature @f args_interchange = [1, 0] results_interchange = []
            at %root adjust_func_calls : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      check: "CHECK: @f(%arg0: i32"
    forward:
      - {op: transform.func.replace_func_signature, find: '\{[ \t]*adjust_func_calls[ \t]*\}', replace: adjust_func_calls}
    backward:
      - {op: transform.func.replace_func_signature, find: '(%[\w#$.-]+\s+)adjust_func_calls\b', replace: '\1{adjust_func_calls}'}

  pattern-options-as-keywords:
    title: Pattern sets and the type converter to LLVM take their options as keywords
    since: 24
    ops:
      - transform.apply_patterns.tensor.fold_tensor_empty
      - transform.apply_patterns.linalg.fold_pack_unpack_into_empty
      - transform.apply_patterns.linalg.data_layout_propagation
      - transform.apply_conversion_patterns.vector.vector_to_llvm
      - transform.apply_conversion_patterns.gpu.gpu_to_nvvm
      - transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    old: transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
    new: transform.apply_patterns.tensor.fold_tensor_empty fold_single_use_only = true
    advice: Drop the braces, the commas and the types of numbers.
    symptoms: [cannot be parsed from attr-dict, "custom op '\\w+' is unknown"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %none {
          transform.apply_patterns.tensor.fold_tensor_empty fold_single_use_only = true
        } : !transform.any_op
      unchanged: true
    forward:
      - in: script
        find: '(\b(?:use_(?:aligned_alloc|generic_functions|bare_ptr_call_conv|vector_alignment)|index_bitwidth|data_layout|benefit|reassociate_fp_reductions|force_32bit_vector_indices)\s*=\s*(?:\w+|"[^"]*"))(?:[ \t]*:[ \t]*i\d+)?,?(?=[^{}]*\})'
        replace: '\1'
        op: "transform.apply_conversion_patterns.*"
      - in: script
        find: '(_patterns\.(?:tensor\.fold_tensor_empty|linalg\.(?:fold_pack_unpack_into_empty|data_layout_propagation)|vector\.vector_to_llvm|gpu\.gpu_to_nvvm|memref\.memref_to_llvm_type_converter)\s*)\{(\s*\w+\s*=[^{}]*)\}'
        replace: '\1\2'
    backward:
      - in: script
        find: '(_patterns\.(?:tensor\.fold_tensor_empty|linalg\.(?:fold_pack_unpack_into_empty|data_layout_propagation)|vector\.vector_to_llvm|gpu\.gpu_to_nvvm|memref\.memref_to_llvm_type_converter)\s+)(\w+\s*=\s*(?:\w+|"[^"]*")(?:\s+\w+\s*=\s*(?:\w+|"[^"]*"))*)'
        replace: '\1{\2}'
      - {op: "transform.apply_conversion_patterns.*", find: '(=\s*(?:\w+|"[^"]*"))(?=\s+\w+\s*=)', replace: '\1,'}
      - {op: transform.apply_conversion_patterns.gpu.gpu_to_nvvm, find: '(benefit\s*=\s*\d+)(?=\s*\})', replace: '\1 : i16'}

  gpu-to-rocdl-arch:
    title: The patterns gpu.gpu_to_rocdl take arch in place of chipset
    since: 24
    ops: transform.apply_conversion_patterns.gpu.gpu_to_rocdl
    old: transform.apply_conversion_patterns.gpu.gpu_to_rocdl chipset = "gfx942"
    new: transform.apply_conversion_patterns.gpu.gpu_to_rocdl <arch = "gfx942">
    advice: Rename the option, and put it in angle brackets.
    symptoms: ["missing required attribute: arch", "expected 'chipset'"]
    probe:
      payload: *nothing
      transform: |
        %none = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_conversion_patterns to %none {
          transform.apply_conversion_patterns.gpu.gpu_to_rocdl <arch = "gfx942">
        } with type_converter {
          transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
        } <legal_dialects = ["llvm"]> : !transform.any_op
      unchanged: true
    forward:
      - {op: transform.apply_conversion_patterns.gpu.gpu_to_rocdl, find: '\bchipset(\s*=\s*"[^"]*")', replace: '<arch\1>'}
    backward:
      - {op: transform.apply_conversion_patterns.gpu.gpu_to_rocdl, find: '<[ \t]*arch(\s*=\s*"[^"]*")[ \t]*>', replace: 'chipset\1'}

  memref-alloc-alignment-keyword:
    title: memref.alloc and memref.alloca take their alignment as a keyword
    since: 24
    ops: [memref.alloc, memref.alloca]
    old: "memref.alloc() {alignment = 64 : i64} : memref<4xf32>"
    new: "memref.alloc() alignment = 64 : memref<4xf32>"
    advice: Drop the braces and the number's type, in payloads and in checks.
    symptoms: [alignment, "expected ':'"]
    probe:
      payload: |
        func.func @f() -> memref<4xf32> {
          %m = memref.alloc() alignment = 64 : memref<4xf32>
          return %m : memref<4xf32>
        }
      pipeline: cse
      check: "CHECK: alignment = 64"
      unchanged: true
    forward:
      - {find: '(\bmemref\.alloca?\([^()\n]*\)(?:\[[^\[\]\n]*\])?\s*)\{(alignment = \d+)(?: : i64)?\}', replace: '\1\2'}
    backward:
      - {find: '(\bmemref\.alloca?\([^()\n]*\)(?:\[[^\[\]\n]*\])?\s*)(alignment = \d+)\b', replace: '\1{\2 : i64}'}

  vector-scan-keywords:
    title: vector.scan takes reduction_dim and inclusive as keywords
    since: 24
    ops: vector.scan
    old: vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0}
    new: vector.scan <add>, %v, %start reduction_dim = 0, inclusive = true
    advice: Drop the braces, and put the dimension first.
    symptoms: ["expected 'reduction_dim'", "expected ':'"]
    probe:
      payload: |
        func.func @f(%v: vector<3x2xf32>, %start: vector<2xf32>) -> vector<2xf32> {
          %r:2 = vector.scan <add>, %v, %start reduction_dim = 0, inclusive = true : vector<3x2xf32>, vector<2xf32>
          return %r#1 : vector<2xf32>
        }
      pipeline: cse
      check: "CHECK: vector.scan"
      unchanged: true
    forward:
      - {op: vector.scan, find: '\{(inclusive ?= ?\w+),(\s*)(reduction_dim ?= ?\d+)(?: ?: ?i64)?\}', replace: '\3,\2\1'}
      - {op: vector.scan, find: '\{(reduction_dim ?= ?\d+)(?: ?: ?i64)?(,\s*inclusive ?= ?\w+)\}', replace: '\1\2'}
    backward:
      - {op: vector.scan, find: '(?<!\{)\b(reduction_dim ?= ?\d+),(\s*)(inclusive ?= ?\w+)', replace: '{\3,\2\1 : i64}'}

  subgroup-mma-lead-dimension-keyword:
    title: The GPU dialect's matrix loads and stores take leadDimension and transpose as keywords
    since: 24
    ops: [gpu.subgroup_mma_load_matrix, gpu.subgroup_mma_store_matrix]
    old: "gpu.subgroup_mma_load_matrix %m[%i, %j] {leadDimension = 16 : index, transpose}"
    new: gpu.subgroup_mma_load_matrix %m[%i, %j] leadDimension 16 transpose
    advice: Drop the braces, the equals sign and the number's type.
    symptoms: ["expected 'leadDimension'", "expected ':'"]
    probe:
      payload: |
        func.func @f(%m: memref<16x16xf16>, %i: index) -> !gpu.mma_matrix<16x16xf16, "AOp"> {
          %r = gpu.subgroup_mma_load_matrix %m[%i, %i] leadDimension 16 : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
          return %r : !gpu.mma_matrix<16x16xf16, "AOp">
        }
      pipeline: cse
      check: "CHECK: leadDimension 16"
      unchanged: true
    forward:
      - {op: "gpu.subgroup_mma_*_matrix", find: '\{leadDimension ?= ?(\d+) ?: ?index(?:,( transpose))?\}', replace: 'leadDimension \1\2'}
    backward:
      - {op: "gpu.subgroup_mma_*_matrix", find: '\bleadDimension (\d+) transpose\b', replace: '{leadDimension = \1 : index, transpose}'}
      - {op: "gpu.subgroup_mma_*_matrix", find: '\bleadDimension (\d+)\b', replace: '{leadDimension = \1 : index}'}

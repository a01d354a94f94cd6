changes:
  vector-splat-removed:
    title: vector.splat is gone, and vector.broadcast takes its place
    since: 22
    ops: [vector.splat, vector.broadcast]
    old: "vector.splat %x : vector<4xf32>"
    new: "vector.broadcast %x : f32 to vector<4xf32>"
    advice: Write `vector.broadcast`, with the scalar's type before the vector's.
    symptoms: 'vector\.splat\b'
    probe:
      payload: |
        func.func @f(%x: f32) -> vector<4xf32> {
          %v = vector.splat %x : vector<4xf32>
          return %v : vector<4xf32>
        }
      transform: transform.yield
      diagnostics:
        - at: vector.splat
          error: custom op 'vector.splat' is unknown
    forward:
      - find: '(?<![\w."])vector\.splat([ \t]+[^\n]*?[ \t]:[ \t]*)(vector<(?:\[?\d+\]?x)*(\w+)>)'
        replace: 'vector.broadcast\1\3 to \2'
        in: [payload, check]
      # Where a check leaves the type open, or a script names the op.
      - find: '(?<![\w.])vector\.splat\b(?![^\n]*\s:\s*vector<\{\{)'
        replace: vector.broadcast
        in: [check, script]

  pack-transpose-permutation-message:
    title: pack_transpose rewords its refusal of a wrong permutation
    since: 21
    ops: transform.structured.pack_transpose
    old: invalid outer_perm
    new: '"outer_perm" is not a valid permutation'
    advice: A list that is no permutation is refused before the script runs. Expect the verifier's message.
    symptoms: 'invalid (outer|inner)_perm|(outer|inner)_perm" is not a valid permutation'
    probe:
      payload: |
        func.func private @f()
      transform: |
        %new:3 = transform.structured.pack_transpose %root with_compute_op(%root) outer_perm = [1]
            : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      diagnostics:
        - at: transform.structured.pack_transpose
          error: '"outer_perm" is not a valid permutation'

  test-patterns-decompose:
    title: The options of test-linalg-transform-patterns say decompose for generalize
    since: 20
    ops: test-linalg-transform-patterns
    upstream: https://github.com/llvm/llvm-project/pull/116439
    old: test-generalize-tensor-unpack
    new: test-decompose-tensor-unpack
    advice: Write `test-decompose-` for `test-generalize-` in the pass's options.
    symptoms: 'no such option test-(generalize|decompose)-'
    probe:
      requires: pass:test-linalg-transform-patterns
      payload: |
        func.func private @f()
      pipeline: func.func(test-linalg-transform-patterns{test-decompose-tensor-unpack})
      unchanged: true
    forward:
      - find: '\btest-generalize-(tensor-unpack|pad-tensor)\b'
        replace: 'test-decompose-\1'
        in: pipeline
    backward:
      - find: '\btest-decompose-(tensor-unpack|pad-tensor)\b'
        replace: 'test-generalize-\1'
        in: pipeline

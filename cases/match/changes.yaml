changes:
  match-structured-keywords:
    title: The predicates of match.structured take their conditions as keywords
    since: 24
    ops: [transform.match.structured.body, transform.match.structured.dim, transform.match.structured.input, transform.match.structured.init]
    old: 'transform.match.structured.dim %op[0] {parallel}'
    new: 'transform.match.structured.dim %op[0] parallel'
    advice: Drop the braces.
    symptoms:
      - 'cannot be parsed from attr-dict'
      - 'expected '':'''
    probe:
      payload: "func.func private @f()"
      transform: |
        transform.match.structured failures(suppress) %root : !transform.any_op {
        ^bb0(%op: !transform.any_op):
          transform.match.structured.dim %op[0] parallel : !transform.any_op
        }
      unchanged: true
    forward:
      - op: transform.match.structured.body
        find: '^(\S+\s+%[\w#$.-]+\s+)\{\s*((?:reduction_position|passthrough|elementwise|contraction)\b(?:\s*=\s*(?:\d+|\[[^\]]*\]))?)(?:\s*:\s*i64)?\s*\}'
        replace: '\1\2'
      - op: transform.match.structured.*
        find: '^(\S+\s+%[\w#$.-]+\s*\[[^\]]*\]\s+)\{\s*((?:parallel|reduction|permutation|projected_permutation)\b)\s*\}'
        replace: '\1\2'
    backward:
      - op: transform.match.structured.body
        find: '^(\S+\s+%[\w#$.-]+\s+)((?:reduction_position|passthrough|elementwise|contraction)\b(?:\s*=\s*(?:\d+|\[[^\]]*\]))?)'
        replace: '\1{\2}'
      - op: transform.match.structured.*
        find: '^(\S+\s+%[\w#$.-]+\s*\[[^\]]*\]\s+)((?:parallel|reduction|permutation|projected_permutation)\b)'
        replace: '\1{\2}'

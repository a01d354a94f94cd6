# What upstream changed, oldest first. docs/changes.md describes the keys.
changes:
  fuse-tile-sizes-keyword:
    title: fuse takes its sizes after the keyword tile_sizes
    since: 22
    ops: transform.structured.fuse
    upstream: https://github.com/llvm/llvm-project/pull/161883
    old: transform.structured.fuse %op [4, 8]
    new: transform.structured.fuse %op tile_sizes [4, 8]
    advice: Put `tile_sizes` before the list.
    symptoms: "expected ':'"
    probe:
      payload: "func.func private @f()"
      transform: |
        %none = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
        %tiled, %loop = transform.structured.fuse %none tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      unchanged: true
    forward:
      - op: transform.structured.fuse
        find: '^(\S+\s+%[\w#$.-]+\s*)\['
        replace: '\1tile_sizes ['
    backward:
      - op: transform.structured.fuse
        find: 'tile_sizes\s*(\[[\d\s,]*\])'
        replace: '\1'

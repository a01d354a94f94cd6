description: Permutes the loops of a linalg.generic.
respell: true
cases:
  rotates-three-loops:
    description: Entry i of the list names the old loop that becomes loop i.
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
      %rotated = transform.structured.interchange %generic iterator_interchange = [2, 0, 1]
          : (!transform.any_op) -> !transform.any_op
    python: |
      generic = structured.GeneralizeOp(structured.MatchOp.match_op_names(root, ["linalg.matmul"]))
      structured.InterchangeOp(generic, iterator_interchange=[2, 0, 1])
    check: |
      CHECK-DAG: #[[A:.+]] = affine_map<(d0, d1, d2) -> (d1, d0)>
      CHECK-DAG: #[[B:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
      CHECK-DAG: #[[C:.+]] = affine_map<(d0, d1, d2) -> (d1, d2)>
      CHECK: indexing_maps = [#[[A]], #[[B]], #[[C]]], iterator_types = ["reduction", "parallel", "parallel"]
    execute: true

  renumbers-linalg-index:
    payload: |
      func.func @row_numbers(%out: tensor<3x5xi32>) -> tensor<3x5xi32> {
        %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
            outs(%out : tensor<3x5xi32>) {
        ^bb0(%unused: i32):
          %i = linalg.index 0 : index
          %row = arith.index_cast %i : index to i32
          linalg.yield %row : i32
        } -> tensor<3x5xi32>
        return %r : tensor<3x5xi32>
      }
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %swapped = transform.structured.interchange %generic iterator_interchange = [1, 0]
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: affine_map<(d0, d1) -> (d1, d0)>
      CHECK: linalg.index 1
    execute: true

  refuses-a-list-that-is-no-permutation:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %swapped = transform.structured.interchange %generic iterator_interchange = [1, 1]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.interchange
        error: expects iterator_interchange to be a permutation, found 1, 1

  refuses-a-list-of-the-wrong-length:
    payload-file: ../payloads/row-sums-3x5.mlir
    transform: |
      %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
      %swapped = transform.structured.interchange %generic iterator_interchange = [2, 0, 1]
          : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.interchange
        error: has length (3) different from the number of loops in the target operation (2)

  refuses-a-named-op:
    payload-file: ../payloads/matmul-5x7x6.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %swapped = transform.structured.interchange %matmul : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.interchange
        error: transform applied to the wrong op kind

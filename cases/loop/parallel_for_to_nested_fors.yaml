description: loop.parallel_for_to_nested_fors turns an scf.parallel into a nest of scf.for.
respell: true
requires: transform.loop.parallel_for_to_nested_fors
cases:
  gives-one-loop-for-each-dimension:
    payload: |
      func.func @grid(%in: memref<4x6xf32>, %out: memref<4x6xf32>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %c4 = arith.constant 4 : index
        %c6 = arith.constant 6 : index
        scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c6) step (%c1, %c2) {
          %x = memref.load %in[%i, %j] : memref<4x6xf32>
          memref.store %x, %out[%i, %j] : memref<4x6xf32>
        }
        return
      }
    transform: |
      %parallel = transform.structured.match ops{["scf.parallel"]} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.loop.parallel_for_to_nested_fors %parallel : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: scf.for %[[I:.+]] = %c0 to %c4 step %c1 {
      CHECK-NEXT: scf.for %[[J:.+]] = %c0 to %c6 step %c2 {
      CHECK-NEXT: memref.load %arg0[%[[I]], %[[J]]]
    execute: true

  refuses-another-loop:
    payload-file: ../payloads/loop-squares.mlir
    transform: |
      %for = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
      %nest = transform.loop.parallel_for_to_nested_fors %for : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.loop.parallel_for_to_nested_fors
        error: expected the payload to be scf.parallel

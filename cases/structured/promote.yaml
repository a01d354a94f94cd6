description: Copies the subviews that a Linalg op works on into buffers of their own.
respell: true
cases:
  copies-every-operand-in-and-the-result-out:
    payload: &tile |
      !a = memref<2x3xf32, strided<[8, 1]>>
      !b = memref<3x5xf32, strided<[8, 1]>>
      !c = memref<2x5xf32, strided<[8, 1]>>
      func.func @tile(%a: memref<4x8xf32>, %b: memref<4x8xf32>, %c: memref<4x8xf32>) {
        %sa = memref.subview %a[0, 0] [2, 3] [1, 1] : memref<4x8xf32> to !a
        %sb = memref.subview %b[0, 0] [3, 5] [1, 1] : memref<4x8xf32> to !b
        %sc = memref.subview %c[0, 0] [2, 5] [1, 1] : memref<4x8xf32> to !c
        linalg.matmul ins(%sa, %sb : !a, !b) outs(%sc : !c)
        return
      }
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %promoted = transform.structured.promote %matmul : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[C:.+]] = memref.subview %arg2
      CHECK: memref.alloc() : memref<24xi8>
      CHECK: memref.alloc() : memref<60xi8>
      CHECK: memref.alloc() : memref<40xi8>
      CHECK-COUNT-3: linalg.copy
      CHECK: linalg.matmul
      CHECK: linalg.copy {{.*}} outs(%[[C]] :
      CHECK-COUNT-3: memref.dealloc
    execute: &where-it-lowers
      iree-20240226.813: false  # it has no runner, and later builds reject its memref.subview
      else: true

  promotes-only-the-listed-operand:
    payload: *tile
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %promoted = transform.structured.promote %matmul {operands_to_promote = [1], alignment = 32}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[B:.+]] = memref.subview %arg1
      CHECK-NOT: memref.alloc
      CHECK: memref.alloc() {{.*}}alignment = 32{{.*}} memref<60xi8>
      CHECK-NOT: memref.alloc
      CHECK: linalg.copy ins(%[[B]] :
      CHECK-NEXT: linalg.matmul
      CHECK-NOT: linalg.copy
    execute: *where-it-lowers

  allocates-on-the-stack:
    payload: *tile
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %promoted = transform.structured.promote %matmul {operands_to_promote = [0], use_alloca}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: memref.alloca() : memref<24xi8>
      CHECK-NOT: memref.dealloc
    execute: *where-it-lowers

  allocates-in-a-memory-space:
    payload: *tile
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %promoted = transform.structured.promote %matmul {operands_to_promote = [0], memory_space = 3}
          : (!transform.any_op) -> !transform.any_op
    check: "CHECK: memref.alloc() : memref<24xi8, 3>"

  zeroes-the-rest-of-a-full-tile:
    payload-file: ../payloads/matmul-5x7x6-buffers.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [0, 0, 4]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %promoted = transform.structured.promote %tile {operands_to_promote = [0, 1], use_full_tiles_by_default}
          : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: memref.alloc() : memref<80xi8>
      CHECK: linalg.fill {{.*}} outs(%[[A:[a-z_0-9]+]] :
      CHECK: memref.alloc() : memref<96xi8>
      CHECK: linalg.fill {{.*}} outs(%[[B:[a-z_0-9]+]] :
      CHECK: linalg.matmul ins(%[[A]], %[[B]] :
    execute: *where-it-lowers

  refuses-operands-that-are-no-subviews:
    payload-file: ../payloads/matmul-5x7x6-buffers.mlir
    transform: |
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
      %promoted = transform.structured.promote %matmul : (!transform.any_op) -> !transform.any_op
    diagnostics:
      - at: transform.structured.promote
        error: failed to apply

description: Spells out the offset, sizes and strides of views.
respell: true
cases:
  computes-the-layout-of-a-subview:
    payload: |
      func.func @f(%m: memref<6x8xf32>, %x: f32) {
        %view = memref.subview %m[1, 2] [2, 3] [2, 1] : memref<6x8xf32> to memref<2x3xf32, strided<[16, 1], offset: 10>>
        linalg.fill ins(%x : f32) outs(%view : memref<2x3xf32, strided<[16, 1], offset: 10>>)
        return
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.memref.expand_strided_metadata
      } : !transform.any_op
    check: |
      CHECK: memref.extract_strided_metadata %arg0
      CHECK: memref.reinterpret_cast %{{[^ ]+}} to offset: [10], sizes: [2, 3], strides: [16, 1]
    execute: true

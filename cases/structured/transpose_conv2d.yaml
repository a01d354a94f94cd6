description: Transposes an FHWC filter, to use the HWCF convolution.
respell: true
cases:
  moves-the-filter-dimension-last:
    payload-file: ../payloads/conv-nhwc-fhwc.mlir
    transform: &transpose |
      %conv = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.transpose_conv2d %conv : (!transform.any_op) -> !transform.any_op
    check: |
      CHECK: %[[FILTER:.+]] = linalg.transpose ins(%arg1 : {{.*}} tensor<3x3x2x5xf32>) permutation = [1, 2, 3, 0]
      CHECK: linalg.conv_2d_nhwc_hwcf {{.*}} ins(%arg0, %[[FILTER]] :
    execute: true

  allocates-for-buffers-and-keeps-the-strides:
    payload: |
      func.func @conv(%image: memref<1x6x7x2xf32>, %filter: memref<5x2x3x2xf32>, %out: memref<1x3x3x5xf32>) {
        linalg.conv_2d_nhwc_fhwc {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
            ins(%image, %filter : memref<1x6x7x2xf32>, memref<5x2x3x2xf32>) outs(%out : memref<1x3x3x5xf32>)
        return
      }
    transform: *transpose
    check: |
      CHECK: %[[FILTER:.+]] = memref.alloc() : memref<2x3x2x5xf32>
      CHECK: linalg.transpose ins(%arg1 : {{.*}} outs(%[[FILTER]] :
      CHECK: linalg.conv_2d_nhwc_hwcf {{.*}}strides = dense<2>{{.*}} ins(%arg0, %[[FILTER]] :
    execute: true

  refuses-an-hwcf-filter:
    payload-file: ../payloads/conv-nhwc-hwcf.mlir
    transform: *transpose
    diagnostics:
      - at: transform.structured.transpose_conv2d
        error: failed to apply

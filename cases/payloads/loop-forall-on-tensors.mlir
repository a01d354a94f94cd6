func.func @rows(%in: tensor<4x6xf32>, %out: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%shared = %out) -> tensor<4x6xf32> {
    %row = tensor.extract_slice %in[%i, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<1x6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %shared[%i, 0] [1, 6] [1, 1] : tensor<1x6xf32> into tensor<4x6xf32>
    }
  }
  return %r : tensor<4x6xf32>
}

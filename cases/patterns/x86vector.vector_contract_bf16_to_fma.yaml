description: Rewrites a contraction over packed bf16 pairs in memory as two fused multiply-adds.
respell: true
requires: transform.apply_patterns.x86vector.vector_contract_bf16_to_fma
cases:
  converts-the-odd-and-the-even-elements:
    payload: |
      func.func @f(%left: memref<1x1x2xbf16>, %right: memref<1x8x2xbf16>, %c: vector<1x8xf32>) -> vector<1x8xf32> {
        %c0 = arith.constant 0 : index
        %zero = arith.constant 0.0 : bf16
        %a = vector.transfer_read %left[%c0, %c0, %c0], %zero {in_bounds = [true, true, true]}
            : memref<1x1x2xbf16>, vector<1x1x2xbf16>
        %b = vector.transfer_read %right[%c0, %c0, %c0], %zero {in_bounds = [true, true, true]}
            : memref<1x8x2xbf16>, vector<1x8x2xbf16>
        %r = vector.contract {indexing_maps = [affine_map<(p, m, n, k) -> (m, k, p)>, affine_map<(p, m, n, k) -> (k, n, p)>,
                                               affine_map<(p, m, n, k) -> (m, n)>],
                              iterator_types = ["reduction", "parallel", "parallel", "reduction"]}
            %a, %b, %c : vector<1x1x2xbf16>, vector<1x8x2xbf16> into vector<1x8xf32>
        return %r : vector<1x8xf32>
      }
    transform: |
      %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %f {
        transform.apply_patterns.x86vector.vector_contract_bf16_to_fma
      } : !transform.any_op
    check: |
      CHECK: x86vector.avx.cvt.packed.odd.indexed_to_f32
      CHECK: vector.fma
      CHECK: x86vector.avx.cvt.packed.even.indexed_to_f32
      CHECK: vector.fma

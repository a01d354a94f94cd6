"""Right schedules, each with one edit that makes its output wrong."""

from execute.payloads import ANY, function, matmul, named, rows, split_sum, tile

ONE = f" : ({ANY}) -> {ANY}\n"
TWO = f" : ({ANY}) -> ({ANY}, {ANY})\n"
FUNCTION = '%f = transform.structured.match ops{["func.func"]} in %root' + ONE
VECTORIZE_ALL = FUNCTION + "%v = transform.structured.vectorize_children_and_apply_patterns %f" + ONE
BUFFERIZE = (
    "%b = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true}" + ONE
)
FOR = '!transform.op<"scf.for">'
LOOP = f"%loop = transform.cast %l#0 : {ANY} to {FOR}\n"
PEEL = LOOP + f"%main, %rest = transform.loop.peel %loop : ({FOR}) -> ({ANY}, {ANY})\n"
UNROLL = f"transform.loop.unroll %op {{factor = 3}} : {ANY}\n"
TO_LOOPS = "%loops = transform.structured.convert_to_loops %op" + ONE


def forall(how):
    return f"%t, %l = transform.structured.tile_using_forall %op {how}" + TWO


def masked(*sizes):
    return tile(*sizes) + f"transform.structured.vectorize %t vector_sizes {list(sizes)} : {ANY}\n"


def pad(zero):
    return (
        f"%p:3 = transform.structured.pad %t {{padding_values = [{zero}, {zero}, {zero}],"
        f" padding_dimensions = [0, 1, 2]}} : ({ANY}) -> ({ANY}, {ANY}, {ANY})\n"
    )


def in_place(op, *types):
    arguments = ", ".join(f"%{name}: memref<{type_}>" for name, type_ in zip("abc", types, strict=True))
    left, right, out = (f"memref<{type_}>" for type_ in types)
    return function(f"({arguments})", f"{op} ins(%a, %b : {left}, {right}) outs(%c : {out})", "return")


def window(op, stride):
    return f"{op} {{strides = dense<{stride}> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}}"


SUM_AND_MAXIMUM = function(
    "(%a: tensor<?x?xi32>, %s: tensor<?xi32>, %m: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>)",
    "%r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>,",
    '  affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}',
    "  ins(%a : tensor<?x?xi32>) outs(%s, %m : tensor<?xi32>, tensor<?xi32>) {",
    "^bb0(%x: i32, %sum: i32, %most: i32):",
    "  %y = arith.addi %x, %sum : i32",
    "  %z = arith.maxsi %x, %most : i32",
    "  linalg.yield %y, %z : i32, i32",
    "} -> (tensor<?xi32>, tensor<?xi32>)",
    "return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>",
)
WEIGHTED = rows(
    "%j = linalg.index 1 : index\n%w = arith.index_cast %j : index to i64\n"
    "%p = arith.muli %x, %w : i64\n%y = arith.addi %p, %acc : i64",
    "i64",
    "?x?",
)
TRANSPOSE = function(
    "(%a: tensor<?x?xf16>, %c: tensor<?x?xf16>) -> tensor<?x?xf16>",
    "%r = linalg.transpose ins(%a : tensor<?x?xf16>) outs(%c : tensor<?x?xf16>) permutation = [1, 0]",
    "return %r : tensor<?x?xf16>",
)
PREFIX_SUMS = function(
    "(%m: memref<?xi16>, %lo: index, %hi: index) -> i16",
    "%c1 = arith.constant 1 : index",
    "%zero = arith.constant 0 : i16",
    "%r = scf.for %i = %lo to %hi step %c1 iter_args(%sum = %zero) -> i16 {",
    "  %x = memref.load %m[%i] : memref<?xi16>",
    "  %y = arith.addi %x, %sum : i16",
    "  memref.store %y, %m[%i] : memref<?xi16>",
    "  scf.yield %y : i16",
    "}",
    "return %r : i16",
)
PADS = function(
    "(%a: tensor<?x?xi8>, %v: i8) -> tensor<?x?xi8>",
    "%r = tensor.pad %a low[1, 2] high[3, 1] {",
    "^bb0(%i: index, %j: index):",
    "  tensor.yield %v : i8",
    "} : tensor<?x?xi8> to tensor<?x?xi8>",
    "return %r : tensor<?x?xi8>",
)
VIEW = "?x?xf32, strided<[?, 1], offset: ?>"
MATMUL, GENERIC = "linalg.matmul", "linalg.generic"
CONVOLUTION, POOLING = "linalg.conv_1d_nwc_wcf", "linalg.pooling_nwc_max"
PACK = "%p = transform.structured.pack %op packed_sizes = [2, 3, 4]" + ONE
EXPONENTIALS = "%e = math.exp %x : {0}\n%y = arith.addf %e, %acc : {0}"

SCHEDULES = {
    "f16 tiles": (matmul("f16"), MATMUL, tile(4, 8, 3)),
    "bf16 long sum": (matmul("bf16", 3, 2, 515), MATMUL, tile(0, 0, 32)),
    "f16 long split sum": (matmul("f16", 2, 3, 1000), MATMUL, split_sum(0, 0, 16)),
    "i8 threads": (matmul("i8"), MATMUL, forall("num_threads [3, 2]")),
    "views": (in_place(MATMUL, VIEW, VIEW, VIEW), MATMUL, tile(2, 4, 3)),
    "peeled memrefs": (
        in_place("linalg.matvec", "?x?xi32", "?xi32", "?xi32"),
        "linalg.matvec",
        tile(0, 4) + PEEL,
    ),
    "loops": (in_place(MATMUL, "?x?xi8", "?x?xi8", "?x?xi32"), MATMUL, TO_LOOPS),
    "promoted": (
        in_place(MATMUL, "7x5xf32", "5x6xf32", "7x6xf32"),
        MATMUL,
        tile(4, 4, 4) + "%p = transform.structured.promote %t {operands_to_promote = [0, 1, 2]}" + ONE,
    ),
    "two results": (SUM_AND_MAXIMUM, GENERIC, tile(2, 4)),
    "two results masked": (SUM_AND_MAXIMUM, GENERIC, masked(2, 4)),
    "index": (WEIGHTED, GENERIC, tile(2, 4)),
    "transpose": (TRANSPOSE, "linalg.transpose", forall("tile_sizes [4, 4]")),
    "wide threads": (WEIGHTED, GENERIC, forall("tile_sizes [512, 0]")),
    "unrolled": (PREFIX_SUMS, "scf.for", UNROLL),
    "pad tiles": (PADS, "tensor.pad", tile(2, 3)),
    "padded": (matmul("f16", 7, 5, 9), MATMUL, tile(4, 4, 4) + pad("0.0 : f16")),
    "packed": (matmul("i32"), MATMUL, PACK),
    "convolution": (named(window(CONVOLUTION, 2), *["?x?x?xf16"] * 3), CONVOLUTION, tile(0, 2, 0, 2)),
    "pooling": (named(window(POOLING, 3), "?x?x?xf32", "?xf32", "?x?x?xf32"), POOLING, tile(0, 2, 0, 2)),
    "masked f16": (matmul("f16"), MATMUL, masked(2, 4, 3)),
    "bufferized": (matmul("f64"), MATMUL, tile(4, 0, 3) + BUFFERIZE),
    "large contraction": (matmul("f32", 24, 25, 12), MATMUL, VECTORIZE_ALL),
    "f16 exponentials": (rows(EXPONENTIALS.format("f16"), "f16", "?x?"), GENERIC, split_sum(0, 8)),
    "f32 exponentials": (rows(EXPONENTIALS.format("f32"), "f32", "3x301"), GENERIC, split_sum(0, 8)),
    "product": (rows("%y = arith.mulf %x, %acc : f16", "f16", "?x?"), GENERIC, split_sum(0, 4)),
    "unsigned minimum": (rows("%y = arith.minui %x, %acc : i8", "i8", "?x?"), GENERIC, split_sum(0, 4)),
    "bitwise and": (rows("%y = arith.andi %x, %acc : i32", "i32", "4x67"), GENERIC, tile(0, 8)),
    "bitwise or": (rows("%y = arith.ori %x, %acc : i1", "i1", "4x67"), GENERIC, tile(0, 8)),
    "long maximum": (rows("%y = arith.maximumf %x, %acc : f32", "f32", "2x259"), GENERIC, tile(0, 16)),
    "long product": (rows("%y = arith.muli %x, %acc : i8", "i8", "2x67"), GENERIC, tile(0, 8)),
}

# By schedule: a pattern, and what replaces its first match in the output.
FROM_ONE = (r"(%\w+ = scf\.for %\w+ = )%\w+", r"%one = arith.constant 1 : index\n\1%one")
EDITS = {
    "f16 tiles": (r"(-d0 \+ s0, )3\)", r"\g<1>2)"),
    "bf16 long sum": (r"-d0 \+ 515", "-d0 + 514"),
    "f16 long split sum": FROM_ONE,
    "i8 threads": (r"in \(3, 2\)", "in (2, 2)"),
    "views": (r"(subview %arg1\[)%arg5, %arg4", r"\1%arg5, %arg3"),
    "peeled memrefs": (r"s1 - \(s1 - s0\) mod s2", "(s1 floordiv s2) * s2 + s1 mod 2"),
    "loops": ("extsi", "extui"),
    "promoted": (r"linalg\.copy ins\(%\w+ : [^\n]*\n(?=\s*memref\.dealloc)", ""),
    "two results": (r"(insert_slice %\w+#1 into )%arg(\d+)", r"\1%arg2"),
    "two results masked": ("<maxsi>", "<maxui>"),
    "index": (r"(affine_map<\(d0\)\[s0\] -> \(d0|affine_map<\(d0, d1\) -> \(d0) \+ [sd]\d\)", r"\1)"),
    "transpose": (r"\(d0 \* 4\)", "(d0 * 3)"),
    "wide threads": (r"\(d0 \* 512\)", "(d0 * 513)"),
    "unrolled": (r"arith\.remsi", "arith.divsi"),
    "pad tiles": (r"\(d0 - 1, 0\)", "(d0 - 2, 0)"),
    "padded": (r"constant 0\.0+e\+00", "constant 0x7C00"),
    "packed": (r"(unpack %\w+ )", r"\1outer_dims_perm = [1, 0] "),
    "convolution": (r"\(d0 \* 2 \+ d1 \* 2\)", "(d0 * 2 + d1)"),
    "pooling": (r"\(d0 \* 3 \+ d1 \* 2\)", "(d0 * 3)"),
    "masked f16": (r"vector\.mask %\w+ \{ (vector\.transfer_write [^\n]*) \} : [^\n]*", r"\1"),
    "bufferized": (r"(-d0 \+ s0), 4\)", r"\1 - 1, 4)"),
    "large contraction": (
        r"(transfer_read %arg1\[%c0, %c0\], %\w+ \{in_bounds = .true, true.)",
        r"\1, permutation_map = affine_map<(i, j) -> (0, j)>",
    ),
    "f16 exponentials": (r"constant 0\.0+e\+00", "constant 1.0"),
    "f32 exponentials": (r"-d0 \+ 301", "-d0 + 300"),
    "product": (r"constant 1\.0+e\+00", "constant 2.0"),
    "unsigned minimum": (r"constant -1 : i8", "constant 127 : i8"),
    "bitwise and": (r"-d0 \+ 67, 8", "-d0 + 67, 7"),
    "bitwise or": FROM_ONE,
    "long maximum": (r"-d0 \+ 259", "-d0 + 258"),
    "long product": (r"-d0 \+ 67", "-d0 + 66"),
}

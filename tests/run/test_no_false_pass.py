"""Each way in which a broken case passes under stock tools, on real builds and through every runner."""

import subprocess
import sys

import pytest

from kit import MATMUL, OP, case, cli, match, run, tile, to_loops, write_cases

GENERALIZE = f"%g = transform.structured.generalize %mm {{EXTRA}} : ({OP}) -> {OP}\n"
SPLIT = f"%a, %b = transform.split_handle %mm : ({OP}) -> ({OP}, {OP})\n"
SUPPRESSED = (
    f"transform.sequence %root : {OP} failures(suppress) {{\n^bb0(%root2: {OP}):\n{match()}{SPLIT}}}\n"
)
WARNING = match() + (
    f"%t, %f = transform.structured.tile_using_forall %mm num_threads [0, 0, 2] : ({OP}) -> ({OP}, {OP})\n"
)
REMARKS = match("linalg.fill", "%fill") + match() + "".join(
    f'transform.debug.emit_remark_at {handle}, "{text}" : {OP}\n'
    for handle, text in (("%mm", "first"), ("%fill", "second"))
)  # fmt: skip
REMARK = f'transform.debug.emit_remark_at %mm, "a" : {OP}\n'
NOT_A_HANDLE = match() + f"%t = transform.structured.generalize %missing : ({OP}) -> {OP}\n"
ALIASED = """\
#map = affine_map<(i)
    -> (i + 1)>
module @m attributes {a.b} {
  func.func @f(%i: index) -> index {  // a comment
    %r = affine.apply #map(%i)
    return %r : index
  }
}
"""


def refusal(script, **diagnostic):
    return case(script, check=None, diagnostics=[diagnostic])


def sequence(name, body):
    header = f"transform.named_sequence @{name}(%root: {OP} {{transform.readonly}})"
    return f"{header} {{\n{body}transform.yield\n}}\n"


def with_library(body, **keys):
    declaration = f"transform.named_sequence private @lib(%root: {OP} {{transform.readonly}})\n"
    call = f"transform.include @lib failures(propagate) (%root) : ({OP}) -> ()\n"
    library = f"module attributes {{transform.with_named_sequence}} {{\n{sequence('lib', body)}}}\n"
    return case(declaration + sequence("__transform_main", call), library=library, **keys)


def generic_module(properties="", attributes=""):
    """Its functions are the pipeline's only if it is not wrapped in another module."""
    payload = f'"builtin.module"() {properties}({{\n{MATMUL}}}) {attributes}: () -> () loc(unknown)\n'
    pipeline = "func.func(linalg-generalize-named-ops)"
    return case(payload=payload, pipeline=pipeline, check="CHECK: linalg.generic")


FAILS = [{"error": "failed to apply"}]
SOUND = {
    "generic-module": generic_module(),
    "generic-named-module": generic_module('<{sym_name = "m"}> ', "{a.b = {c}} "),
    "generic-yield": case(tile() + '"transform.yield"() : () -> ()\n'),
    "located-yield": case(tile() + "transform.yield loc(unknown)\n"),
    "top-level-sequence": case(
        f"transform.sequence failures(propagate) {{\n^bb0(%root: {OP}):\n{tile()}}}\n"
    ),
    "aliases-over-two-lines": case(
        payload=f"#d = dense<1>\n  : tensor<2xi32>\n!f = (i32) ->\n  i32\n{MATMUL}"
        "func.func private @g(!f) attributes {a.b = #d}\n"
    ),
    "library": with_library(tile()),
    "ignored-in-library": with_library(
        match() + GENERALIZE.replace("EXTRA", "x"), check="CHECK: generic", ignored="x"
    ),
    "checks-for-other-builds": case(to_loops(), diagnostics={">=19": FAILS, "else": []}),
    "plain": case(),
    "stated-unchanged": case(match(), check=None, unchanged=True),
    "stated-error": refusal(to_loops(), at="convert_to_loops", error="failed to apply"),
    "stated-warning": refusal(WARNING, warning="not thread safe"),
    "stated-syntax-error": refusal(NOT_A_HANDLE, at="%missing", error="undeclared SSA value"),
    "stated-remarks": case(REMARKS, check=None, diagnostics=[{"remark": "second"}, {"remark": "first"}]),
    "stated-ignored": case(match() + GENERALIZE.replace("EXTRA", "x"), check="CHECK: generic", ignored="x"),
    "dialect-attribute": case(match() + GENERALIZE.replace("EXTRA", "my.mark"), check="CHECK: generic"),
    "then-a-pipeline": case(pipeline="linalg-generalize-named-ops", check="CHECK: linalg.generic"),
    "pipeline-alone": case(pipeline="builtin.module(func.func(linalg-generalize-named-ops))")
    | {"transform": None, "check": "CHECK: generic"},
    "script-is-invisible": case(check="CHECK-NOT: transform\nCHECK: scf.for\nCHECK-NOT: transform\n"),
    "own-module-and-aliases": case(
        "#map = affine_map<(i) -> (i + 77)>\n%p = transform.param.constant #map -> !transform.any_param\n",
        payload=ALIASED,
        check="CHECK-NOT: 77\nCHECK: d0 + 1\nCHECK-NOT: 77\nCHECK: module @m attributes {a.b} {\n",
        unchanged=True,
    ),
    "marker-in-a-string": case(payload=MATMUL + 'func.func private @g() attributes {s = "// ----- x"}\n'),
}
BROKEN = {
    "attribute-after-a-comment": (
        case(match() + GENERALIZE.replace("EXTRA", " // why\nx = 1"), check="CHECK: generic"),
        "ignored",
    ),
    "attribute-in-library": (
        with_library(match() + GENERALIZE.replace("EXTRA", "x"), check="CHECK: generic"),
        "ignored",
    ),
    "library-typo-meets-error": (
        with_library(NOT_A_HANDLE, check=None, diagnostics=[{"error": "value"}]),
        "unexpected",
    ),
    "pipeline-typo-meets-error": (refusal(tile(), error="pass") | {"pipeline": "canonicalise"}, "unexpected"),
    "located-typo-meets-error": (
        refusal(tile(), error="op") | {"payload": 'func.func @f() -> i32 {\nreturn loc("m.py":1:1)\n}\n'},
        "unexpected",
    ),
    "error-with-dead-unchanged": (case(to_loops(), check=None, diagnostics=FAILS, unchanged=True), "check"),
    "checks-for-no-build": (
        case(to_loops(), diagnostics={">=21": FAILS, "else": [{"error": "to apply"}]}),
        "check",
    ),
    "wrong-check": (case(check="CHECK: scf.forall"), "check"),
    "check-meets-the-script": (case(tile() + match("scf.while", "%w"), check="CHECK: scf.while"), "check"),
    "empty-capture": (
        case(check="CHECK: func.func\nCHECK-NEXT: [[V:.*]] = arith\nCHECK: return [[V]] :\n"),
        "check",
    ),
    "match-finds-nothing": (case(tile(name="linalg.dot"), check="CHECK: linalg.matmul"), "unchanged"),
    "op-name-is-gone": (case(tile(name="linalg.no_such_op"), check="CHECK: linalg.matmul"), "unchanged"),
    "failure-suppressed": (case(SUPPRESSED, check="CHECK: linalg.matmul"), "unchanged"),
    "only-the-pipeline-works": (
        case(match(), pipeline="linalg-generalize-named-ops", check="CHECK: generic"),
        "unchanged",
    ),
    "idle-pipeline": (case(pipeline="cse", check="CHECK: linalg.matmul") | {"transform": None}, "unchanged"),
    "not-unchanged": (case(unchanged=True), "changed"),
    "unknown-attribute": (
        case(match() + GENERALIZE.replace("EXTRA", "x = 1"), check="CHECK: generic"),
        "ignored",
    ),
    "heeded-attribute": (case(ignored="interchange"), "ignored"),
    "unknown-op": (case(tile() + "transform.no_such_op\n"), "refused"),
    "unlisted-warning": (case(WARNING, check="CHECK: scf.forall"), "unexpected"),
    "unlisted-remark": (refusal(REMARKS, remark="first"), "unexpected"),
    "a-remark-too-many": (refusal(match() + REMARK * 2, remark="a", count=1), "unexpected"),
    "too-few-remarks": (refusal(REMARKS.replace("second", "first"), remark="first", count=3), "missing"),
    "error-never-comes": (refusal(tile(), error="failed to apply"), "missing"),
    "error-at-another-line": (
        refusal(to_loops(), at="structured.match", error="failed to apply"),
        "unexpected",
    ),
    "warning-for-error": (refusal(WARNING, error="not thread safe"), "unexpected"),
    "typo-meets-loose-error": (refusal(NOT_A_HANDLE, error="value name"), "refused"),
    "payload-typo-meets-error": (
        refusal(tile(), error="undeclared SSA value") | {"payload": MATMUL.replace("return %r", "return %q")},
        "refused",
    ),
    "error-with-dead-checks": (refusal(to_loops(), error="failed to apply") | {"check": "CHECK: x"}, "check"),
    "no-value-for-the-build": (case(check={"<10": "CHECK: scf.for"}), "undefined"),
    "value-asserts-nothing": (case(check={"<10": "CHECK: scf.for", "else": None}), "undefined"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with space é")
    write_cases(folder, SOUND | {name: broken for name, (broken, _) in BROKEN.items()})
    return folder


@pytest.mark.parametrize(
    ("toolchain", "runner"),
    [("conda-19", "opt"), ("conda-19", "lit"), ("conda-19", "python"), ("22", "opt"), ("22", "lit")],
)
def test_sound_cases_pass_and_each_broken_one_fails_for_its_own_reason(folder, toolchain, runner):
    found = {
        name: result.findings[0].kind if result.findings else result.status
        for name, result in run(folder, toolchain, runner).items()
    }
    assert found == dict.fromkeys(SOUND, "pass") | {name: kind for name, (_, kind) in BROKEN.items()}


def test_the_exported_suites_give_the_same_verdicts_under_stock_tools(folder, tmp_path):
    assert cli("expand", folder, "-t", "conda-19", "--out", "o ü", cwd=tmp_path).returncode == 0

    def output(*argv):
        env = {"FILECHECK_OPTS": "--check-prefix=NONE --allow-unused-prefixes", "PATH": "/usr/bin:/bin"}
        return subprocess.run(
            [sys.executable, *argv], cwd=tmp_path, env=env, capture_output=True, text=True
        ).stdout

    lit = output("-c", "from lit.main import main; main()", "o ü/lit")
    pytest_ = output("-m", "pytest", "-v", "o ü/python")
    for name in SOUND | BROKEN:
        assert f"{'PASS' if name in SOUND else 'FAIL'}: mlir-conformance :: tests/cases/{name}.mlir" in lit
        assert f"test_{name.replace('-', '_')} {'PASSED' if name in SOUND else 'FAILED'}" in pytest_
    exported = (tmp_path / "o ü/lit/tests/cases/stated-error.mlir").read_text()
    assert "// expected-error @below {{failed to apply}}" in exported
    assert not [
        path for path in (tmp_path / "o ü").rglob("support/**/*.py") if "mlir_conformance" in path.read_text()
    ]


def test_an_exported_lit_suite_needs_no_llvm_filecheck(tmp_path):
    write_cases(
        tmp_path,
        {
            "good": case(),
            "bad": case(check="CHECK: scf.while"),
            "unsure": case(check="CHECK: scf.{{for|if}}"),
        },
    )
    cli("expand", "cases.yaml", "-t", "conda-21", "--out", "out", cwd=tmp_path)
    argv = [sys.executable, "-c", "from lit.main import main; main()", "out/lit", "--param", "filecheck="]
    lit = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line.split("/")[-1].split(".")[0] for line in lit.splitlines() if line.startswith("PASS")] == [
        "good"
    ]


@pytest.mark.parametrize("runner", ["opt", "lit", "python"])
def test_a_crash_costs_one_case_and_meets_no_expected_error(tmp_path, runner):
    crashing = refusal(to_loops("%root"), error="e")
    write_cases(
        tmp_path,
        {
            "a": case(),
            "crashes": crashing,
            "b": case(tile(2)),
            "again": crashing | {"payload": "module {}"},
            "c": case(tile(3)),
        },
    )
    results = run(tmp_path, "conda-19", runner, jobs=1)
    assert [result.status for result in results.values()] == ["pass", "crash", "pass", "crash", "pass"]
    assert results["crashes"].reason == "SIGSEGV"


@pytest.mark.parametrize("runner", ["opt", "lit"])
def test_a_failure_without_a_message_is_a_failure(tmp_path, runner):
    op = "transform.structured.tile_using_for %mm tile_sizes [2, 2] interchange = [7, 9]"
    script = match() + f"%t, %l:2 = {op} : ({OP}) -> ({OP}, {OP}, {OP})\n"
    write_cases(
        tmp_path,
        {"silent": case(script, check=None, unchanged=True), "expecting": refusal(script, error="e")},
    )
    results = run(tmp_path, "conda-21", runner)
    assert [result.findings[0].kind for result in results.values()] == ["silent", "missing"]


def test_a_print_of_the_whole_input_is_not_taken_for_the_result(tmp_path):
    op = "transform.structured.tile_using_for %mm tile_sizes [2, 2] interchange = [7, 9]"
    script = f"%top = transform.get_parent_op %root : ({OP}) -> {OP}\ntransform.print %top : {OP}\n"
    script += match() + f"%t, %l:2 = {op} : ({OP}) -> ({OP}, {OP}, {OP})\n"
    write_cases(tmp_path, {"silent": case(script, check=None, unchanged=True), "other": case()})
    assert [finding.kind for finding in run(tmp_path, "22", jobs=1)["silent"].findings] == ["silent"]


@pytest.mark.parametrize("runner", ["opt", "lit"])
def test_what_was_printed_before_an_expected_error_is_checked(tmp_path, runner):
    failing = refusal('transform.print {name = "early"}\n' + to_loops(), error="failed to apply")
    write_cases(tmp_path, {word: failing | {"printed": f"CHECK: {word}"} for word in ("early", "late")})
    assert [result.status for result in run(tmp_path, "22", runner, jobs=1).values()] == ["pass", "fail"]


def test_a_name_that_vanishes_from_the_properties_is_ignored(tmp_path):
    script = match() + f'%t = "transform.structured.interchange"(%mm) <{{order = 1}}> : ({OP}) -> {OP}\n'
    write_cases(
        tmp_path,
        {"generic": case(script.replace("linalg.matmul", "linalg.generic"), check=None, unchanged=True)},
    )
    assert "ignores the attribute `order`" in run(tmp_path, "22")["generic"].reason


def test_builders_are_held_to_the_same_expectations(tmp_path):
    start = 'mm = structured.MatchOp.match_op_names(root, ["linalg.matmul"]).result\n'
    blocks = {
        "builds": start + "structured.TileUsingForOp(mm, sizes=[4])\n",
        "other-size": start + "structured.TileUsingForOp(mm, sizes=[2])\n",
        "idle": start,
        "raises": start + "structured.TileUsingForOp(mm, no_such_argument=1)\n",
        "exits": "import os\nos._exit(0)\n",
        "hangs": "while True:\n    pass\n",
    }
    path = write_cases(
        tmp_path, {name: case(python=block, check="CHECK: step %c4") for name, block in blocks.items()}
    )
    results = run(path, "conda-19", "python", timeout=4)
    assert [result.status for result in results.values()] == [
        "pass",
        "fail",
        "fail",
        "fail",
        "crash",
        "timeout",
    ]
    raised = results["raises"].findings[0]
    assert "no_such_argument" in path.read_text().splitlines()[raised.line - 1]


def test_a_finding_points_into_the_file_that_was_written(tmp_path):
    (tmp_path / "script.mlir").write_text("// one\n// two\n" + to_loops())
    write_cases(
        tmp_path,
        {
            "first": case(),
            "second": case(transform=None) | {"transform": None, "transform-file": "script.mlir"},
        },
    )
    path = tmp_path / "cases.yaml"
    path.write_text(path.read_text().replace("    transform: null\n", ""))
    for toolchain in ("conda-21", "22"):  # they count the lines of a batch differently
        [finding] = run(path, toolchain, jobs=1)["second"].findings
        assert (finding.file.endswith("script.mlir"), finding.line) == (True, 4)
        assert finding.op == "transform.structured.convert_to_loops"

"""Tools that misbehave, and runs that are cut short."""

import json
import signal
import subprocess
import time

import psutil
import pytest

from kit import COMMAND, MATMUL, case, cli, faulty_opt, run, tile, write_cases
from mlir_conformance import process
from mlir_conformance.errors import UserError
from mlir_conformance.files import write_atomically

CASES = {"first": case(), "bad": case(payload=MATMUL.replace("@f", "@bad")), "last": case(tile(2))}
EATS_MEMORY = "python3 -c 'import time; kept = b\"x\" * (400 << 20); time.sleep(60)'"


@pytest.mark.parametrize(
    ("action", "status", "words"),
    [
        ("sleep 600", "timeout", "time limit"),
        ("exec yes", "crash", "printing more than"),
        (EATS_MEMORY, "crash", "memory"),
        (r"printf '\xff\xfe\0' | tee /dev/stderr; exit 1", "fail", "no error message"),
        ("echo 'error: on the way out' >&2; kill -ABRT $$", "crash", "SIGABRT"),
        ("exit 245", "crash", "245"),
        ("exit 0", "fail", "no error message"),
        ("echo 'CHECK: scf.for'; exit 0", "fail", "no error message"),
        ("echo '<unknown>:0: error: and yet it goes on' >&2", "fail", "and yet"),
    ],
)
def test_a_faulty_tool_costs_one_case(tmp_path, monkeypatch, action, status, words):
    monkeypatch.setattr(process, "OUTPUT_LIMIT", 20 << 20)
    monkeypatch.setattr(process, "MEMORY_LIMIT", 350 << 20)
    # In a batch, a tool that is not opt cannot be expected to tell its inputs apart.
    action = f"[[ $input == *end_of_case* ]] && exit 1; {action}" if "goes on" in action else action
    timeout = 3 if status == "timeout" else 30
    results = run(write_cases(tmp_path, CASES), faulty_opt(tmp_path, action), timeout=timeout, jobs=1)
    assert [result.status for result in results.values()] == ["pass", status, "pass"]
    assert words in results["bad"].reason


def test_a_timeout_is_tried_once_more_and_named_flaky(tmp_path):
    tool = faulty_opt(tmp_path, f'mkdir "{tmp_path}/once" 2> /dev/null && sleep 600')
    [result] = run(write_cases(tmp_path, {"bad": CASES["bad"]}), tool, timeout=3).values()
    assert (result.status, result.flaky) == ("pass", True)


def test_a_tool_that_disappears_gives_no_verdict(tmp_path):
    write_cases(tmp_path, CASES)
    done = cli("run", "cases.yaml", "-t", faulty_opt(tmp_path, 'rm "$0"; exit 1'), cwd=tmp_path)
    assert (done.returncode, "cannot start" in done.stdout, done.stderr) == (2, True, "")


def test_a_program_that_is_no_opt_passes_nothing(tmp_path):
    write_cases(tmp_path, {"idle": case(check=None, unchanged=True)})
    assert (
        cli("run", "cases.yaml", "-t", faulty_opt(tmp_path, "exit 0", trigger=""), cwd=tmp_path).returncode
        == 1
    )


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_keeps_what_finished_and_leaves_no_process(tmp_path, signal_number):
    write_cases(tmp_path, {"bad": CASES["bad"]} | {"other": case(requires="<10")})
    tool = faulty_opt(tmp_path, f'touch "{tmp_path}/hanging"; sleep 600')
    running = psutil.Popen(
        [*COMMAND, "run", "cases.yaml", "-t", tool], cwd=tmp_path, stdout=subprocess.DEVNULL
    )
    while not (tmp_path / "hanging").exists():
        assert running.poll() is None
        time.sleep(0.05)
    time.sleep(0.2)
    children = running.children(recursive=True)
    running.send_signal(signal_number)
    assert running.wait(timeout=20) == 2
    _, alive = psutil.wait_procs(children, timeout=3)
    assert children and all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
    saved = json.loads((tmp_path / "reports/latest/results.json").read_text())
    assert (saved["complete"], [result["case"] for result in saved["results"]]) == (
        False,
        ["cases.yaml::other"],
    )


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def write_half(path, data):
        with path.open("wb") as file:
            file.write(data[:2])
        raise OSError(28, "No space left on device")

    (tmp_path / "kept").write_text("old")
    monkeypatch.setattr(type(tmp_path), "write_bytes", write_half)
    with pytest.raises(UserError, match="No space left"):
        write_atomically(tmp_path / "kept", "newer")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept": "old"}


@pytest.mark.parametrize("runner", ["opt", "lit", "python"])
def test_the_users_shell_cannot_change_a_verdict(tmp_path, runner):
    write_cases(tmp_path, {"good": case(), "bad": case(check="CHECK: SCF.{{FOR|IF}}")})
    (tmp_path / "shadow/mlir").mkdir(parents=True)
    (tmp_path / "shadow/mlir/__init__.py").write_text("raise SystemExit")
    env = {
        "FILECHECK_OPTS": "--ignore-case",
        "LIT_OPTS": "--no-execute",
        "LIT_FILTER": "none",
        "PYTHONPATH": "shadow",
    }
    cli("run", "cases.yaml", "-t", "conda-19", "--runner", runner, "--no-cache", cwd=tmp_path, env=env)
    saved = json.loads((tmp_path / "reports/latest/results.json").read_text())
    assert [result["status"] for result in saved["results"]] == ["pass", "fail"]

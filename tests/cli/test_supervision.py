"""What a run survives, and that it loses nothing on the way."""

import contextlib
import os
import pty
import resource
import signal
import uuid
from pathlib import Path

import pytest
from program import FAULTY, FEW, LATER, OSMESA, SPARED, STRUCK, cts, fault, finish, results, start, statuses, wait_until

ONLY_STRUCK = {SPARED: "Pass", LATER: "Pass"}


def processes_with(mark):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if mark.encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text())
    return found


def has_result(name):
    record = Path("results/results.jsonl")
    return record.exists() and any(name in line for line in record.read_text().split("\n")[1:-1])


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [("crash", "Crash", "SIGSEGV"), ("exit", "Crash", "exit code 0"), ("hang", "Timeout", "no answer")],
)
def test_dying_driver_costs_one_case(name, status, cause):
    timeout = 4 if name == "hang" else 60
    cts("run", *FAULTY, FEW, "--jobs", 1, "--timeout", timeout, env=fault(f"{name},noisy"), status=1)
    assert statuses() == ONLY_STRUCK | {STRUCK: status}
    result = results()[STRUCK]
    assert cause in result["reason"]
    assert "no newline" in result["output"]
    assert "glMultiTexCoord3sv" in result["findings"][0]["calls"][-1]


@pytest.mark.parametrize("nth", [1, 2])
def test_crash_that_hangs_once_is_still_the_known_crash(nth):
    cts("run", *FAULTY, FEW, "--out", "known", env=fault("crash"), status=1)
    cts("run", *FAULTY, FEW, "--timeout", 4, "--baseline", "known", env=fault(f"hang-once-else-crash:n={nth}"))
    assert len(Path("endings").read_text()) >= 2


def test_crashes_leave_no_core_files():
    def allow_cores():
        hard = resource.getrlimit(resource.RLIMIT_CORE)[1]
        resource.setrlimit(resource.RLIMIT_CORE, (hard, hard))

    cts("run", *FAULTY, FEW, env=fault("crash"), preexec_fn=allow_cores, status=1)
    assert os.listdir() == ["results"]


def test_hanging_probe_is_a_warning_not_a_timeout():
    name = cts("list", "--gtest_filter=InvalidTarget*").split()[0]
    cts("run", *FAULTY, f"--gtest_filter={name}", "--timeout", 1, env=fault("invalid-target-hangs"))
    assert statuses() == {name: "Warn"}


def test_five_timeouts_end_the_run():
    selection = "--gtest_filter=Values.Range/3*"
    env = fault("hang:entry=glMultiTexCoord3*")
    output = cts("run", *FAULTY, selection, "--timeout", 0.5, "--jobs", 1, env=env, status=2)
    assert "5 timeouts in a row" in output
    assert list(statuses().values()).count("Timeout") == 5
    assert "Missing" in statuses().values()


def test_chatty_driver_changes_nothing():
    output = cts("run", *FAULTY, FEW, env=fault("noisy,hostile-renderer"))
    assert set(statuses().values()) == {"Pass"}
    assert "\x1b" not in output


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_interrupted_run_resumes(sent):
    mark = str(uuid.uuid4())
    run = ("run", *FAULTY, FEW, "--jobs", 1)
    process = start(*run, env=fault("hang") | {"MARK": mark}, start_new_session=True)
    wait_until(lambda: has_result(SPARED))
    if sent == signal.SIGKILL:
        process.kill()
        finish(process, -sent)
    else:
        os.killpg(process.pid, sent)  # as a terminal does
        assert "interrupted" in finish(process, 2)
    wait_until(lambda: not processes_with(mark))

    assert "incomplete" in cts("report", "results", status=2)
    assert statuses() == {SPARED: "Pass", STRUCK: "Missing", LATER: "Missing"}
    finished = results()[SPARED]
    assert "softpipe" in cts(*run, "--resume", env={"GALLIUM_DRIVER": "softpipe"}, status=2)
    assert "resume" in cts("run", *FAULTY, "--resume", status=2)
    cts(*run, "--resume")
    assert set(statuses().values()) == {"Pass"}
    assert results()[SPARED] == finished


def test_timeout_outlives_a_stop_during_its_triage():
    process = start("run", *FAULTY, FEW, "--jobs", 1, "--timeout", 1, env=fault("hang"))
    wait_until(lambda: has_result(STRUCK))
    process.terminate()
    finish(process, 2)
    assert statuses()[STRUCK] == "Timeout"


def test_no_grandchild_outlives_a_killed_supervisor():
    mark = str(uuid.uuid4())
    process = start("run", *FAULTY, "--gtest_filter=InvalidTarget*", env=fault("invalid-target-hangs") | {"MARK": mark})
    wait_until(lambda: any("sandbox" in command for command in processes_with(mark)))
    process.kill()
    finish(process, -signal.SIGKILL)
    wait_until(lambda: not processes_with(mark))


def test_full_disk_loses_no_finished_case():
    run = ("run", *OSMESA, "--gtest_filter=Values.Range/*")
    cts(*run, "--out", "whole")
    lines = Path("whole/results.jsonl").read_bytes().splitlines(keepends=True)
    room = sum(map(len, lines[:20]))

    output = cts(*run, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)), status=2)
    assert "file too large" in output.lower()
    cts("report", "results", status=2)
    assert sum(status != "Missing" for status in statuses().values()) >= 10
    cts(*run, "--resume")
    assert statuses() == statuses("whole")


def test_closed_output_does_not_stop_the_run():
    process = start("run", *OSMESA, FEW)
    process.stdout.close()
    assert process.wait() == 0
    assert set(statuses().values()) == {"Pass"}


def test_progress_suits_terminal_and_log():
    log = cts("run", *OSMESA, FEW, encoding=None)
    assert b"\n3/3 cases" in log
    assert b"\r" not in log

    screen, terminal = pty.openpty()
    finish(start("run", *OSMESA, FEW, "--overwrite", stdout=terminal), 0)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # how a terminal says that it has been closed
        while text := os.read(screen, 4096):
            shown += text
    assert b" s\r  " in shown.split(b"3/3 cases")[1]

"""Without a subcommand, the suite is an ordinary GoogleTest program."""

import re
import signal
from xml.etree import ElementTree

from program import FAULTY, FEW, MIXED, OSMESA, STRUCK, cts, fault, results, statuses

WRONG = fault("no-op:entry=glMultiTexCoord3sv")


def test_listing_needs_no_driver_and_suits_deqp_runner():
    lines = cts("--gtest_list_tests", "--library", "libz.so.1").splitlines()
    assert all(re.fullmatch(r"[\w/]+\.|  [\w/]+", line, re.ASCII) for line in lines)
    assert sum(line.startswith(" ") for line in lines) == len(cts("list").splitlines())


def test_verdicts_are_those_of_run():
    cts(*OSMESA, MIXED, "--gtest_shuffle", "--gtest_output=xml:plain.xml", status=1)
    cts("run", *OSMESA, MIXED, status=1)
    failed = {
        f"{case.get('classname')}.{case.get('name')}"
        for case in ElementTree.parse("plain.xml").iter("testcase")
        if case.find("failure") is not None
    }
    assert failed == {name for name, status in statuses().items() if status == "Fail"}


def test_failure_cannot_be_mistaken_for_a_status_line():
    output = cts(*FAULTY, FEW, env=WRONG, status=1)
    inside = output.split(f"[ RUN      ] {STRUCK}\n")[1].split("[  FAILED  ]")[0]
    assert "observed" in inside
    assert not re.search(r"\[\w+\] ", inside)


def test_rerun_commands_fail_in_the_same_way():
    cts("run", *FAULTY, FEW, env=WRONG | {"GALLIUM_DRIVER": "softpipe"}, status=1)
    result = results()[STRUCK]
    for failure in (result["failures"][0], result["findings"][0]):
        output = cts("-c", failure["rerun"], program="sh", env=WRONG, status=1)
        assert "Testing softpipe" in output
        assert failure["expected"] in output
        cts("-c", failure["rerun"], program="sh")


def test_break_on_failure():
    cts(*FAULTY, FEW, "--gtest_break_on_failure", env=WRONG, status=-signal.SIGTRAP)


def test_trace_shows_the_call_that_crashes():
    output = cts(*FAULTY, FEW, "--trace", env=fault("crash"), status=-signal.SIGSEGV)
    assert "glMultiTexCoord3sv" in output.splitlines()[-1]
    assert "glMultiTexCoord2f(" in cts("run", *OSMESA, FEW, "--trace")


def test_driver_that_exits_is_no_pass():
    assert "ended the process" in cts(*FAULTY, FEW, env=fault("exit"), status=2)


def test_nothing_tested_is_no_pass():
    assert "skipped" in cts(*OSMESA, "--gtest_filter=*/2bOES", status=2)
    cts("run", *OSMESA, "--gtest_filter=*/2bOES", status=2)
    cts(*OSMESA, FEW, "--subcase", "none such", status=2)
    cts(*OSMESA, "--replay", "not a program", status=2)


def test_batch_of_a_runner_may_skip_every_case():
    names = [line.split()[0] for line in cts("list", "--gtest_filter=*/2bOES").splitlines()]
    assert "SKIPPED" in cts(*OSMESA, "--gtest_filter=" + ":".join(names))
    for index in (0, 999):
        cts(*OSMESA, "--gtest_filter=*/2bOES", env={"GTEST_SHARD_INDEX": str(index), "GTEST_TOTAL_SHARDS": "1000"})
    cts(*OSMESA, "--gtest_filter=No.Such", env={"GTEST_SHARD_INDEX": "0", "GTEST_TOTAL_SHARDS": "2"}, status=2)


def test_case_that_checked_less_is_no_silent_pass():
    output = cts(*FAULTY, f"--gtest_filter={STRUCK}", env=fault("always-an-error"), status=1)
    assert "the observer GetError fails its control" in output


def test_warning_fails_only_when_strict():
    selection = "--gtest_filter=InvalidTarget*"
    assert "Warning: " in cts(*OSMESA, selection)
    cts(*OSMESA, selection, "--strict", status=1)
    cts("run", *OSMESA, selection)
    assert "Warn" in statuses().values()
    cts("run", *OSMESA, selection, "--strict", "--overwrite", status=1)

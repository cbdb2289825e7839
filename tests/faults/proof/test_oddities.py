"""Drivers that are odd but legal fail nothing that Mesa passes."""

import functools

import pytest
from bench import FAILED, catalogue, run, run_in_process

# Oddities that do not interfere share a run. Each row: the API, the Mesa to compare with, and the oddities.
DRIVERS = [
    (
        "gl",
        "mended",
        "least-precision,least-range,flushes-specials,ties-down,4-units,nv-aliasing,garbage-raster-when-clipped,"
        "invalid-target-rejected,forward-compatible-refuses,noisy,hostile-renderer",
    ),
    ("gl", "mended", "32-sets,ties-up"),
    ("gl", "mended,version-2.1", "2-sets,garbage-after-array-draw,16-bit-colour"),
    ("gl", "mended,version-1.5", "least-old-range,least-precision,16-bit-colour,invalid-target-ignored"),
    ("gl", "mended,eager,version-1.3", "4-units,invalid-target-clamped,drop-extension"),
    ("gles1", "mended", "es-fixed-point-storage,flushes-specials,16-bit-colour,ties-down"),
]
FATAL_TARGETS = ["invalid-target-crashes", "invalid-target-exits", "invalid-target-hangs"]
DISPUTED = [("2-sets-in-4.5", "Limits.Sets"), ("upper-sets-not-restored", "AttribStack.Restores")]


@functools.cache
def failures(faults, api, cases=None):
    statuses = run_in_process(faults, api, cases)
    assert "Crash" not in statuses.values()
    return tuple(case for case, status in statuses.items() if status in FAILED), statuses


@pytest.mark.parametrize(("api", "base", "oddities"), DRIVERS)
def test_oddities_fail_nothing_new(api, base, oddities):
    failed, statuses = failures(f"{base},{oddities}", api)
    assert "Pass" in statuses.values()
    if failed:
        assert failures(base, api, failed)[0] == failed


@pytest.mark.parametrize("oddity", FATAL_TARGETS)
def test_fatal_invalid_target_only_warns(oddity):
    results = run(oddity, cases=("InvalidTarget.OnePastLimit",), timeout=1)
    assert results.statuses == {"InvalidTarget.OnePastLimit": "Warn"}
    assert results.process.returncode == 0


@pytest.mark.parametrize(("oddity", "case"), DISPUTED)
def test_disputed_behaviour_only_warns(oddity, case):
    results = run(
        f"mended,{oddity}", cases=("Limits.*", "AttribStack.*", "Precision.*", "Search.Stack*", "Search.Random")
    )
    assert results.statuses[case] == "Warn"
    assert not results.failed


def test_no_oddity_is_left_out():
    tried = {name for _, base, oddities in DRIVERS for name in f"{base},{oddities}".split(",")}
    tried |= {*FATAL_TARGETS, *dict(DISPUTED)}
    assert tried == {fault.name for fault in catalogue() if fault.rule in {"legal", "warn"}}

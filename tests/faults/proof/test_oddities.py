"""Drivers that are odd but legal fail nothing, and lose no case."""

import pytest
from bench import catalogue, run, suite

# Oddities that do not interfere share a run. Each row: the API, and the oddities.
DRIVERS = [
    (
        "gl",
        "least-precision,least-range,flushes-specials,ties-down,4-units,nv-aliasing,garbage-raster-when-clipped,"
        "invalid-target-rejected,forward-compatible-refuses,noisy,hostile-renderer,binding-takes-size,"
        "counter-without-bits,no-capture-by-subscript,lines-one-pixel-off,four-bit-textures",
    ),
    ("gl", "32-sets,ties-up,eight-interpolators,several-error-flags,no-selection-in-array-size"),
    ("gl", "version-2.1,2-sets,garbage-after-array-draw,only-ext-framebuffers,window-owns-no-pixels"),
    (
        "gl",
        "version-1.5,least-old-range,least-precision,transforms-stop-at-range,no-framebuffers,16-bit-colour,"
        "invalid-target-ignored",
    ),
    ("gl", "version-1.3,4-units,invalid-target-clamped,drop-extension"),
    ("gles1", "es-fixed-point-storage,flushes-specials,no-framebuffers,16-bit-colour,ties-down"),
    ("gles1", "window-owns-no-pixels"),
]
# The tests of timing use these.
SLOW = ["slow-calls", "slow-contexts"]
FATAL_TARGETS = ["invalid-target-crashes", "invalid-target-exits", "invalid-target-hangs"]
DISPUTED = [("2-sets-in-4.5", "Limits.Sets"), ("upper-sets-not-restored", "AttribStack.Restores")]


@pytest.mark.parametrize(("api", "oddities"), DRIVERS)
def test_oddities_fail_nothing_and_blind_nothing(api, oddities):
    # The wrapper plays only setters and queries on the sets that Mesa lacks, and generated programs use more.
    cases = ["-Search.Random*:Pipeline.*"] if "32-sets" in oddities else None
    process = suite([], f"mended,{oddities}", api, cases)
    assert [line for line in process.stdout.splitlines() if line.startswith("[  FAILED  ]")] == []
    assert process.returncode == 0, process.stdout[-2000:] + process.stderr
    assert "fails its control" not in process.stdout
    assert "needs room for a shader" not in process.stdout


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
    tried = {name for _, oddities in DRIVERS for name in oddities.split(",")}
    tried |= {"mended", *SLOW, *FATAL_TARGETS, *dict(DISPUTED)}
    assert tried == {fault.name for fault in catalogue() if fault.rule in {"legal", "warn"}}

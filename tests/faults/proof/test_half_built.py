"""A half-built driver is told what is broken, once, and never that it conforms."""

import pytest
from bench import FAILED, catalogue, run

# Each fault, with a control that it must fail and a case that must then skip.
OBSERVERS = [
    ("broken-query", "GetDoublev", "Getters.Current/GetDoublev"),
    ("broken-indexed-query", "GetFloatIndexedvEXT", "Getters.Indexed"),
    ("broken-raster", "RasterPosition", "Raster.Matrix"),
    ("broken-feedback", "Feedback", "Transform.FeedbackIsUndivided"),
    ("broken-pixels", "Texels", "Pixels.Projective"),
    ("broken-glsl", "Texels_GlslSampler", "Shaders.Lookups"),
    ("broken-arb-programs", "Texels_FragmentProgram", "Programs.FragmentInputs"),
    ("broken-transform-feedback", "TransformFeedback", "Vertices.Precision/Shader"),
]
HALF_BUILT = [
    "half-null:n=0",
    "half-null:n=1",
    "half-no-op:n=0",
    "half-no-op:n=1",
    "absurd-limits",
    "absurd-limits:n=-1",
]


@pytest.mark.parametrize(("fault", "observer", "case"), OBSERVERS)
def test_broken_observer_is_reported_once(fault, observer, case):
    results = run(f"mended,{fault}", cases=("Observer.*", case, "Initial.Current"))
    assert f"Observer.{observer}" in results.failed
    assert all(name.startswith("Observer.") for name in results.failed)
    assert results.statuses[case] == "Skip"
    assert "Observer." + results.records[case]["brokenObserver"] in results.failed
    assert results.statuses["Initial.Current"] == "Pass"


@pytest.mark.parametrize("fault", HALF_BUILT)
def test_half_built_driver_gets_a_whole_run(fault):
    results = run(fault)
    assert results.process.returncode == 1, results.process.stdout[-2000:] + results.process.stderr
    assert "Verdict: does not conform" in results.process.stdout
    assert not results.having("Missing", "Crash", "Timeout")
    broken = {record["brokenObserver"] for record in results.records.values() if record.get("brokenObserver")}
    assert all(results.statuses[f"Observer.{observer}"] in FAILED for observer in broken)


def test_no_broken_driver_is_left_out():
    tried = {fault for fault, _, _ in OBSERVERS} | {fault.split(":")[0] for fault in HALF_BUILT}
    assert tried == {fault.name for fault in catalogue() if fault.rule == "broken"}

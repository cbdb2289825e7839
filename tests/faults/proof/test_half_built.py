"""A half-built driver is told what is broken, once, and never that it conforms. Its gaps hide little."""

import pytest
from bench import FAILED, catalogue, run, run_in_process, suite

# Each fault, with a control that it must fail and a case that must then skip.
OBSERVERS = [
    ("broken-query", "GetDoublev", "Getters.Current/GetDoublev"),
    ("broken-indexed-query", "GetFloatIndexedvEXT", "Getters.Indexed"),
    ("broken-raster", "RasterPosition", "Raster.Matrix"),
    ("broken-feedback", "Feedback", "Transform.FeedbackIsUndivided"),
    ("broken-pixels", "Texels", "Pixels.Projective"),
    ("draws-nothing", "Texels_Triangles", "Pixels.Projective"),
    ("broken-glsl", "Texels_GlslSampler", "Shaders.Lookups"),
    ("broken-arb-programs", "Texels_FragmentProgram", "Programs.FragmentInputs"),
    ("broken-transform-feedback", "TransformFeedback", "Observer.TransformFeedback_Geometry"),
]
HALF_BUILT = [
    "half-null:n=0",
    "half-null:n=1",
    "half-no-op:n=0",
    "half-no-op:n=1",
    "absurd-limits",
    "absurd-limits:n=-1",
]
GAPS = [
    "active-texture-query-wrong",
    "units-stop-at-sets",
    "broken-feedback",
    "broken-transform-feedback",
    "points-untextured",
    "points-are-sprites",
    "point-size-ignored",
    "framebuffers-incomplete",
]
ALL_GAPS = ",".join(["mended", *GAPS])
# Faults that one of the gaps would hide, and a case that must see each past all of them.
HIDDEN = [
    ("no-projection", "Pixels.Projective"),
    ("r-not-divided", "EachUnit.DividesR"),
    ("rectangle-undivided", "Lookups.Coordinates/Rectangle"),
    ("matrix-transposed", "Transform.MatrixAndTexGen/FixedFunction"),
    ("shader-input-lacks-q", "Shaders.SwitchStage"),
    ("drawn-q-lost", "Vertices.Primitives/FixedFunction"),
    ("only-set-0", "Targets.OwnSetOnly/4f"),
]


@pytest.mark.parametrize(("fault", "observer", "case"), OBSERVERS)
def test_broken_observer_is_reported_once(fault, observer, case):
    results = run(f"mended,{fault}", cases=(f"Observer.{observer}", case, "Initial.Current"))
    assert results.statuses == {f"Observer.{observer}": "Fail", case: "Skip", "Initial.Current": "Pass"}
    blamed = "Observer." + results.records[case]["brokenObserver"]
    assert run_in_process(f"mended,{fault}", "gl", [blamed]) == {blamed: "Fail"}


@pytest.mark.parametrize("fault", HALF_BUILT)
def test_half_built_driver_is_run_to_the_end(fault):
    # One case of each kind: explaining the failures of all of them takes minutes.
    cases = (
        "Observer.*",
        "Initial.*",
        "Limits.*",
        "Values.Range/*f",
        "*/4f",
        "Shaders.SwitchStage",
        "Pixels.Projective",
    )
    results = run(fault, cases=cases)
    assert results.process.returncode == 1, results.process.stdout[-2000:] + results.process.stderr
    assert results.failed
    assert "Verdict: conforms" not in results.process.stdout
    assert not results.having("Missing", "Crash", "Timeout")
    broken = {record["brokenObserver"] for record in results.records.values() if record.get("brokenObserver")}
    assert all(results.statuses[f"Observer.{observer}"] in FAILED for observer in broken)


def about_a_gap(case):
    return case.startswith("Observer.") or case == "Limits.ActiveTexture"


def test_all_gaps_together_cost_little():
    """No gap alone can cost more than all of them do."""
    results = run(ALL_GAPS)
    assert all(map(about_a_gap, results.failed)), results.failed
    cases = [record for case, record in results.records.items() if not about_a_gap(case)]
    blind = [record["case"] for record in cases if record["status"] == "Skip" and record.get("brokenObserver")]
    assert len(blind) <= 0.02 * sum(record["status"] != "Skip" for record in cases), blind


@pytest.mark.parametrize("gap", GAPS)
def test_gap_is_seen_through(gap):
    cases = ("Pixels.Projective", "Shaders.SwitchStage", "Targets.OwnSetOnly/4f", "Vertices.Mixed/FixedFunction")
    assert run(f"mended,{gap}", cases=cases).statuses == dict.fromkeys(cases, "Pass")


@pytest.mark.parametrize(("fault", "case"), HIDDEN)
def test_fault_is_caught_behind_the_gaps(fault, case):
    assert run_in_process(f"{ALL_GAPS},{fault}", "gl", [case]) == {case: "Fail"}


def test_search_sees_vertices_without_feedback():
    assert run_in_process("mended,broken-feedback,drawn-q-lost", "gl", ["Search.Sizes"]) == {"Search.Sizes": "Fail"}


def test_search_goes_on_with_queries_alone():
    results = run("mended,broken-feedback,broken-transform-feedback,broken-pixels", cases=("Search.Sizes",))
    assert results.statuses == {"Search.Sizes": "Pass"}
    assert results.records["Search.Sizes"]["sequences"] > 0


def test_version_without_a_number_is_refused():
    process = suite([], "version-is-no-number", "gl", ["Initial.Current"])
    assert process.returncode == 2
    assert 'GL_VERSION, "banana", holds no version number' in process.stderr


def test_no_broken_driver_is_left_out():
    tried = {fault for fault, _, _ in OBSERVERS} | {fault.split(":")[0] for fault in HALF_BUILT}
    tried |= {*GAPS, "version-is-no-number", "blank-contexts"}  # the last in test_cases_can_fail.py
    assert tried >= {fault.name for fault in catalogue() if fault.rule == "broken"}


def test_control_of_a_missing_observer_is_skipped():
    cases = ["Observer.Feedback", "Observer.Fragments", "Observer.Texels"]
    assert run_in_process("mended", "gles1", cases) == dict(zip(cases, ["Skip", "Skip", "Pass"], strict=True))

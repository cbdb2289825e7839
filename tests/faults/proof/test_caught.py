"""Each fault is caught by a case that passes without it."""

import dataclasses
import functools

import pytest
from bench import FAILED, rules_by_case, run, run_in_process, violations


@functools.cache
def passes_without(base, api, case):
    return run_in_process(base, api, [case])[case] == "Pass"


def catcher(fault):
    """Tries the cases that cite the fault's rule first, as they nearly always catch it."""
    cases = rules_by_case()
    for citing in (True, False):
        untried = [case for case in cases if (fault.rule in cases[case]) == citing]
        while untried:
            statuses = run_in_process(fault.injected, fault.api, untried, "--gtest_fail_fast")
            failed = next((case for case, status in statuses.items() if status in FAILED), None)
            if failed is None:
                break
            if passes_without(fault.base, fault.api, failed):
                return failed
            untried = untried[untried.index(failed) + 1 :]
    return None


def hangs(fault):
    return fault.name.startswith("hang")


@pytest.mark.parametrize("fault", [fault for fault in violations() if not hangs(fault)], ids=lambda fault: fault.name)
def test_fault_is_caught(fault):
    assert catcher(fault)


@pytest.mark.parametrize(
    ("fault", "case"), [("hang", "Values.Range/3sv"), ("hang-after-sequence", "AttribStack.Nests")]
)
def test_hang_is_caught(fault, case):
    assert passes_without("mended", "gl", case)
    assert run(f"mended,{fault}", cases=(case,), timeout=1).statuses == {case: "Timeout"}


# The ES cases are the desktop ones cut down to what ES has, which must not cut out their point.
ON_ES = """
    set-ignored initial-q-zero lost-after-many cache-ignores-q cache-outlives-switch negative-zero-is-a-marker
    nan-sticks also-writes-set-0:entry=glMultiTexCoord4x divides-by-q:entry=glMultiTexCoord4f too-few-bits:n=12
    clobbers-color target-0-means-active:entry=glMultiTexCoord4xOES raises-error:entry=glMultiTexCoord4f
    query-follows-client get-fixed-unscaled get-int-truncates get-boolean-through-int draw-arrays-misses-set
    draw-elements-misses-set drawn-r-lost array-ignored set-is-global no-projection matrix-transposed
    sampled-imprecise unit-samples-wrong-set
"""


@pytest.mark.parametrize("name", ON_ES.split())
def test_fault_is_caught_on_es(name):
    fault = next(fault for fault in violations() if fault.name == name.split(":")[0])
    assert catcher(dataclasses.replace(fault, name=name, api="gles1"))


@pytest.mark.parametrize("bit", range(7))
def test_each_setter_answers_for_itself(bit):
    """Seven runs break different halves of the setters, so that no two setters share their fate."""
    cases = [case for case in rules_by_case() if case.startswith("Values.Range/") and not case.endswith("/4x")]
    assert len(cases) == 96
    broken = [case for number, case in enumerate(cases, 1) if number >> bit & 1]
    names = "|".join(case.split("/")[1] for case in broken)
    statuses = run_in_process(f"mended,fail-everything:set=7:entry=glMultiTexCoord@({names})", "gl", cases)
    assert statuses == {case: "Fail" if case in broken else "Pass" for case in cases}

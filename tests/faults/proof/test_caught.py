"""Each fault is caught by a case that cites its rule. test_conforms.py shows that all pass without a fault."""

import dataclasses
import functools

import pytest
from bench import FAILED, rules_by_case, run, run_in_process, violations


@functools.cache
def passes_without(base, api, case):
    return base == "mended" or run_in_process(base, api, [case])[case] == "Pass"


def caught(fault, cases):
    statuses = run_in_process(fault.injected, fault.api, cases, "--gtest_fail_fast")
    return any(status in FAILED and passes_without(fault.base, fault.api, case) for case, status in statuses.items())


def caught_under_its_rule(fault):
    citing = [case for case, rules in rules_by_case().items() if fault.rule in rules]
    return citing and caught(fault, citing)


def hangs(fault):
    return fault.name.startswith("hang")


@pytest.mark.parametrize("fault", [fault for fault in violations() if not hangs(fault)], ids=lambda fault: fault.name)
def test_fault_is_caught(fault):
    assert caught_under_its_rule(fault)


@pytest.mark.parametrize(
    ("fault", "case"), [("hang", "Values.Range/3sv"), ("hang-after-sequence", "AttribStack.Nests")]
)
def test_hang_is_caught(fault, case):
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
    assert caught_under_its_rule(dataclasses.replace(fault, name=name, api="gles1"))


@pytest.mark.parametrize("bit", range(7))
def test_each_setter_answers_for_itself(bit):
    """Seven runs break different halves of the setters, so that no two setters share their fate."""
    cases = [case for case in rules_by_case() if case.startswith("Values.Range/") and not case.endswith("/4x")]
    assert len(cases) == 96
    broken = [case for number, case in enumerate(cases, 1) if number >> bit & 1]
    names = "|".join(case.split("/")[1] for case in broken)
    statuses = run_in_process(f"mended,fail-everything:set=7:entry=glMultiTexCoord@({names})", "gl", cases)
    assert statuses == {case: "Fail" if case in broken else "Pass" for case in cases}

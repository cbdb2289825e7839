"""Every case is seen to fail under some fault."""

from bench import FAILED, Fault, rules_by_case, run, run_in_process, violations

# These two only ever warn. Each pair is a driver on which they pass, and one on which they must not.
WARNERS = {
    "InvalidTarget.": ("invalid-target-rejected", "invalid-target-clamped"),
    "Limits.ForwardCompatible": (
        "forward-compatible-refuses",
        "forward-compatible-refuses,no-op:entry=glMultiTexCoord4f",
    ),
}
SWEEPING = [
    Fault("fail-everything", "any"),
    Fault("fail-everything:entry=gl*", "any"),
    Fault("fail-everything", "any", base="mended,nv-aliasing"),
    Fault("no-op:entry=glGet@(Error|Doublev|Booleanv|Integer64v|Fixedv*|*IndexedvEXT)", "any"),
    Fault("no-op:entry=glGetFloatv", "any"),
    Fault("no-op:entry=glActiveTexture", "any"),
    Fault("no-op:entry=gl@(Color4f|Normal3f|SecondaryColor3f|FogCoordf|Indexf|VertexAttrib4f)", "any"),
    Fault("no-op:entry=gl@(Get*i_v*|ClientActiveTexture)", "any"),
    Fault("index-and-edge-flag-lost", "any"),
    Fault("get-int-misses-floats", "any"),
    Fault("no-op:entry=glGetFixedv", "any", "gles1"),
    Fault("fail-everything", "any", "gles1"),
]


def failing_because_of(fault, cases):
    failed = {case for case, status in run_in_process(fault.injected, fault.api, cases).items() if status in FAILED}
    if not failed or fault.base == "mended":  # test_conforms.py has seen them pass there
        return failed
    return {case for case, status in run_in_process(fault.base, fault.api, failed).items() if status == "Pass"}


def fails_when_it_alone_draws_nothing(control):
    """A control skips if one that it leans on fails. Those run first, each in a context of its own."""
    for context in range(3, 20):
        status = run_in_process(f"mended,nv-aliasing,blank-contexts:n={context}", "gl", [control])[control]
        if status != "Skip":
            return status == "Fail"
    return False


def test_every_case_fails_under_some_fault():
    rules = rules_by_case()
    left = {case for case in rules if not case.startswith(tuple(WARNERS))}
    for fault in SWEEPING:
        left -= failing_because_of(fault, sorted(left)) if left else set()
    for fault in violations():
        citing = sorted(case for case in left if fault.rule in rules[case])
        if citing and not fault.name.startswith("hang"):
            left -= failing_because_of(fault, citing)
    left -= {case for case in left if case.startswith("Observer.") and fails_when_it_alone_draws_nothing(case)}
    assert not left, " ".join(sorted(left))


def test_cases_that_only_warn_do_so():
    for prefix, (quiet, loud) in WARNERS.items():
        assert set(run(quiet, cases=(prefix + "*",), backend="egl").statuses.values()) == {"Pass"}
        assert set(run(loud, cases=(prefix + "*",), backend="egl").statuses.values()) == {"Warn"}

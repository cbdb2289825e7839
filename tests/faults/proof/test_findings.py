"""A fault on top of Mesa's own defects gives exactly one new finding, with a reproducer that tells the two apart."""

import re
import subprocess

import pytest
from bench import DRIVER, execute, gate, run

# Where it can be, the case is one that Mesa's own defects fail too.
SAMPLE = [
    ("keeps-r", "Defaults.*"),
    ("size-2-3-2-keeps-r", "Search.Everything*"),
    ("cache-ignores-q", "Values.Repeated"),
    ("cache-outlives-pop", "Search.Stack*"),
    ("set-not-restored", "AttribStack.*"),
    ("empty-mask-saves", "AttribStack.*"),
    ("cache-reaches-into-list", "Lists.Order"),
    ("call-restores-set:set=0", "Search.Lists*"),
    ("write-after-last-vertex-lost", "Search.Primitives*"),
    ("too-few-bits", "Values.Range/2f"),
    ("get-boolean-overruns", "Getters.Current/GetBooleanv"),
    ("reads-array-late", "Vector.ReadsItsElementsAtOnce/2fv"),
    ("reads-past-array", "Vector.ReadsItsElementsAtOnce/3fv"),
    ("exit-after-sequence", "AttribStack.PopsInARow"),
    ("null", "Values.Range/3sv"),
    ("packed-type-cut-to-16-bits", "Packed.BadType/P2ui"),
    ("draw-elements-misses-set", "Arrays.CurrentValues/*"),
    ("raster-skips-matrix", "Raster.Matrix"),
    ("shader-input-lacks-q", "Shaders.VertexInputs"),
    ("no-projection", "Pixels.Projective"),
    ("divided-per-vertex", "Pixels.Interpolation"),
    ("sets-are-shared", "Contexts.OwnSets"),
    ("reset-by-other-thread", "Contexts.MovesToThread"),
]


def build(source):
    command = re.search(r"^[ */]*(?:[Bb]uild:? +)?(cc .*?)(?: &&.*| \*/)?$", source.read_text(), re.MULTILINE)[1]
    subprocess.run(command, shell=True, cwd=source.parent, check=True)
    return source.parent / re.search(r"-o (\S+)", command)[1]


def exit_statuses(results, finding, *drivers):
    program = build(results.folder / "repro" / f"{finding['name']}.c")
    return [execute([program, DRIVER], faults).returncode for faults in drivers]


def check(fault, case, api):
    results, new = gate("", fault, api=api, cases=(case,))
    assert results.process.returncode == 1
    assert len(new) == 1, [finding["title"] for finding in new]
    assert exit_statuses(results, new[0], fault, "") == [1, 0], new[0]["title"]


@pytest.mark.parametrize(("fault", "case"), SAMPLE)
def test_finding_is_new_and_reproduces(fault, case):
    check(fault, case, "gl")


@pytest.mark.parametrize(
    ("fault", "case"), [("es-fixed-negative-fraction", "Values.Range/4x"), ("no-projection", "Pixels.Projective")]
)
def test_finding_reproduces_on_es(fault, case):
    check(fault, case, "gles1")


BASIC = ("Observer.Get*", "Values.Range/3s*", "Initial.*", "Targets.OwnSetOnly/4f", "Lists.Order")
# Each fault, the cases to run, and its one finding's rule and how its title starts.
NAMED = [
    ("set-not-restored:set=1", ("AttribStack.*",), "ATT-1", "PopAttrib does not restore set 1"),
    ("crash", BASIC, "EP-1", "Crash (SIGSEGV) in glMultiTexCoord3sv"),
    ("crash-in-get-error", BASIC, "ERR-1", "Crash (SIGSEGV) in glGetError"),
    ("crash-on-second-thread", ("Contexts.MovesToThread",), "CTX-1", "Crash (SIGSEGV) in glMultiTexCoord4f"),
    ("crash-in-program-string", ("Observer.Feedback_VertexProgram",), "PRE-4", "Crash (SIGSEGV) in glProgramStringARB"),
    ("null", BASIC, "EP-1", "glMultiTexCoord3sv is missing"),
    ("also-writes-set-0", ("Targets.OwnSetOnly/2s",), "TGT-2", "Another set's"),
    ("compile-executes", ("Lists.Record/3*",), "DL-1", "A write that is only compiled"),
    ("list-bakes-set", ("Lists.Vertices/*", "Lists.LayoutGrows/*"), "DL-2", "The value of set 7 is lost"),
    ("no-projection", ("Pixels.*",), "PIX-4", "The wrong texel is picked by set 6"),
    ("reset-by-switch", ("Contexts.*",), "CTX-1", "The value of set 1 is lost"),
    ("get-int-truncates", ("Getters.*", "Search.Random"), "GET-3", "Wrong "),
    ("get-double-missing", ("Getters.*", "Initial.*"), "GET-2", "Nothing is written for a set in glGetDoublev"),
    ("bitmap-draws-nothing", ("Raster.Bitmap",), "PRE-2", "Nothing is drawn"),
]


@pytest.mark.parametrize(("fault", "cases", "rule", "title"), NAMED, ids=[row[0] for row in NAMED])
def test_finding_says_what_is_broken(fault, cases, rule, title):
    results = run(f"mended,{fault}", cases=cases)
    (finding,) = results.findings.values()
    assert (finding["rule"], finding["title"][: len(title)]) == (rule, title)
    assert exit_statuses(results, finding, f"mended,{fault}", "mended") == [1, 0]
    if title.startswith("Crash"):
        assert title.split()[-1] in finding["calls"][-1]


def test_crash_keeps_what_the_driver_printed():
    (finding,) = run("mended,crash-after-printing", cases=("Values.Range/3sv",)).findings.values()
    assert finding["output"].strip()


def test_crash_is_not_blamed_on_the_program_that_finds_the_process_spoilt():
    (finding,) = run("mended,crash-on-third-push", cases=("AttribStack.Nests",)).findings.values()
    assert finding["program"].count("push") == 3 or "times=3" in finding["program"]


def test_two_defects_of_lists_are_both_named():
    found = run("mended,lists-execute-and-replay-nothing", cases=("Lists.Record/?f", "Lists.Order")).findings.values()
    assert sorted((each["rule"], "glCallList(1);" in each["calls"]) for each in found) == [
        ("DL-1", False),
        ("DL-2", True),
    ]


def test_unrelated_faults_give_a_finding_each():
    found = run("mended,keeps-t,set-not-restored", cases=("Defaults.*", "AttribStack.*", "Search.Random")).findings
    assert sorted(each["rule"] for each in found.values()) == ["ATT-1", "SET-2"]

"""A fault on top of Mesa's own defects gives a finding of its own, with a reproducer that tells the two apart."""

import re
import subprocess

import pytest
from bench import DRIVER, execute, run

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
    ("list-bakes-set", "Lists.*"),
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


def check(fault, case, api):
    results = run(fault, api, (case,))
    known = run("", api, (case,)).findings
    new = sorted(name for name in results.findings if name not in known)
    outcomes = {}
    for name in new:
        program = build(results.folder / "repro" / f"{name}.c")
        outcomes[name] = tuple(execute([program, DRIVER], faults).returncode for faults in (fault, ""))
        assert outcomes[name][0] == 1, f"{name} does not reproduce"
        if outcomes[name] == (1, 0):
            return
    pytest.fail(f"no finding tells the fault from Mesa's defects; exit statuses with and without it: {outcomes}")


@pytest.mark.parametrize(("fault", "case"), SAMPLE)
def test_finding_is_new_and_reproduces(fault, case):
    check(fault, case, "gl")


@pytest.mark.parametrize(
    ("fault", "case"), [("es-fixed-negative-fraction", "Values.Range/4x"), ("no-projection", "Pixels.Projective")]
)
def test_finding_reproduces_on_es(fault, case):
    check(fault, case, "gles1")

"""Mesa 22.3.6's own defects are found, shrunk, and shown by their reproducers."""

import re
import subprocess
from pathlib import Path

import pytest
from program import FAULTY, OSMESA, cts, fault, record, results

# Each known defect, with the calls that its finding must consist of.
KNOWN = {
    "stale components": "MultiTexCoord4f MultiTexCoord1f MultiTexCoord4f MultiTexCoord1f GetFloatv",
    "a list loses a write": "NewList Begin (Vertex2f )?MultiTexCoord[14]f End EndList (CallList )?GetFloatv",
    "a pop is skipped": "PushAttrib MultiTexCoord4f (PushAttrib )?(PopAttrib )+(Flush |ActiveTexture )?GetFloatv",
}


def findings(folder="results"):
    every = (finding for line in record(folder) for finding in line.get("findings", []))
    return list({finding["name"]: finding for finding in every if "program" in finding}.values())


def names_of_calls(finding):
    return " ".join(re.findall(r"^gl(\w+)", "\n".join(finding["calls"]), re.MULTILINE))


def build(finding):
    """With the command in its first comment, and no warning."""
    source = Path("results/repro", finding["name"] + ".c")
    command = source.read_text().splitlines()[0].removeprefix("/* ")
    subprocess.run(f"{command} -Wall -Wextra -Werror", shell=True, cwd=source.parent, check=True)
    return source.with_suffix("").resolve()


def test_search_alone_finds_known_defects():
    cts("run", *OSMESA, "--gtest_filter=Search.*-Search.Random*", status=1)
    for calls in KNOWN.values():
        check_known(calls)


def check_known(calls):
    (finding,) = [finding for finding in findings() if re.fullmatch(calls, names_of_calls(finding))]
    reproducer = build(finding)
    assert "the defect is present" in cts(program=reproducer, status=1)
    assert "as expected" in cts(FAULTY[-1], program=reproducer, env=fault("mended"))
    assert "no context" in cts("libz.so.1", program=reproducer, status=2)
    assert "observed" in cts("-c", finding["rerun"], program="sh", status=1)


def test_every_finding_is_confirmed_by_its_reproducer():
    """The case that is left out overflows Mesa's heap, and how that lies decides whether a process ends."""
    cts("run", *OSMESA, "--gtest_filter=-Lists.ManyIncompleteStrips", status=1)
    assert len({finding["rule"] for finding in findings()}) >= 6
    for finding in findings():
        assert finding["title"] and "reproducer" in finding, finding["name"]
        output = cts(program=build(finding), status=1)
        assert all(word in output for word in ("renderer llvmpipe", "expected", "observed")), finding["name"]


def test_defect_does_not_slide_into_a_simpler_one():
    """Mesa ignores a matrix in feedback, and for another reason after a draw."""
    cts("run", *OSMESA, "--gtest_filter=Transform.MatrixAfterDraw", status=1)
    assert any("in a fragment shader" in finding["title"] for finding in findings())


def test_crash_under_one_stage_is_not_taken_for_another():
    cases = "--gtest_filter=Stages.MatrixBetweenDraws:Lists.PointBetweenUnfinishedLines"
    cts("run", *OSMESA, cases, env={"GALLIUM_DRIVER": "softpipe"}, status=1)
    assert sorted(finding["what"] for finding in findings()) == ["glCallList", "glRenderMode"]


@pytest.mark.parametrize("driver", [["egl"], ["glfw"], ["egl", "--api", "gles1"]], ids=" ".join)
def test_reproducer_uses_the_failing_back_end(driver, x_server):
    cts(
        "run",
        "--backend",
        *driver,
        "--gtest_filter=Defaults.AlternatingSizes:InvalidTarget.OnePastLimit",
        "--strict",
        status=1,
    )
    assert findings()
    for finding in findings():
        assert ("OpenGL ES" in cts(program=build(finding), status=1)) == ("gles1" in driver)


def test_explore_goes_on_past_a_crash():
    cts("explore", *FAULTY, "--length", 4, env=fault("crash-after-sequence"), status=1)
    assert any(result["status"] == "Crash" and result.get("sequences", 0) > 100 for result in results().values())
    assert results()["Explore.Feedback/4"]["sequences"] > 10000
    assert {"glPopAttrib", "glGetFloatv of set 0"} <= {finding["what"] for finding in findings()}


def test_reproducer_ends_normally_so_that_a_tracer_can_flush():
    cts("run", *OSMESA, "--gtest_filter=Defaults.AlternatingSizes", status=1)
    Path("tracer.c").write_text('#include <stdio.h>\n__attribute__((destructor)) void flush(void) { puts("flushed"); }')
    subprocess.run("cc -shared -fPIC tracer.c -o tracer.so", shell=True, check=True)
    assert "flushed" in cts(program=build(findings()[0]), env={"LD_PRELOAD": "./tracer.so"}, status=1)


def test_damaged_program_in_a_baseline_is_refused():
    cts("run", *OSMESA, "--gtest_filter=Defaults.AlternatingSizes", status=1)
    Path("known.csv").write_text(Path("results/failures.csv").read_text().replace("@kept", "@kep"))
    assert "known.csv: a program of the defect SET-2" in cts(
        "run", *OSMESA, "--baseline", "known.csv", "--out", "next", status=2
    )

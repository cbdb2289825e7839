"""Mesa 22.3.6's own defects are found, shrunk, and shown by their reproducers."""

import re
import subprocess
from pathlib import Path

import pytest
from program import FAULTY, OSMESA, cts, fault, results

# Each known defect, with the calls that its finding must consist of.
KNOWN = {
    "stale components": "MultiTexCoord4f MultiTexCoord1f MultiTexCoord4f MultiTexCoord1f GetFloatv",
    "a list loses a write": "NewList Begin (Vertex2f )?MultiTexCoord[14]f End EndList CallList GetFloatv",
    "a pop is skipped": "PushAttrib MultiTexCoord4f PushAttrib PopAttrib PopAttrib GetFloatv",
}


def findings(folder="results"):
    every = (finding for result in results(folder).values() for finding in result.get("findings", []))
    return [finding for finding in every if "program" in finding]


def names_of_calls(finding):
    return " ".join(re.findall(r"^gl(\w+)", "\n".join(finding["calls"]), re.MULTILINE))


def build(finding):
    """With the command in its first comment, and no warning."""
    source = Path("results/repro", finding["name"] + ".c")
    command = source.read_text().splitlines()[0].removeprefix("/* ")
    subprocess.run(f"{command} -Wall -Wextra -Werror", shell=True, cwd=source.parent, check=True)
    return source.with_suffix("").resolve()


@pytest.mark.parametrize("calls", KNOWN.values(), ids=KNOWN)
def test_search_alone_finds_known_defect(calls):
    cts("run", *OSMESA, "--gtest_filter=Search.*", status=1)
    (finding,) = [finding for finding in findings() if re.fullmatch(calls, names_of_calls(finding))]
    reproducer = build(finding)
    assert "the defect is present" in cts(program=reproducer, status=1)
    assert "as expected" in cts(FAULTY[-1], program=reproducer, env=fault("mended"))
    assert "no context" in cts("libz.so.1", program=reproducer, status=2)
    assert "observed" in cts("-c", finding["rerun"], program="sh", status=1)


def test_every_finding_is_confirmed_by_its_reproducer():
    cts("run", *OSMESA, status=1)
    assert len({finding["rule"] for finding in findings()}) >= 6
    for finding in findings():
        assert "caveat" not in finding
        output = cts(program=build(finding), status=1)
        assert all(word in output for word in ("renderer llvmpipe", "expected", "observed")), finding["name"]


def test_defect_does_not_slide_into_a_simpler_one():
    """Mesa ignores a matrix in feedback, and for another reason after a draw."""
    cts("run", *OSMESA, "--gtest_filter=Transform.MatrixAfterDraw", status=1)
    assert [finding["what"] for finding in findings()] == ["set 0 at vertex 0, seen through a fragment shader"]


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
    assert any(result["status"] == "Crash" and result.get("sequences", 0) > 1000 for result in results().values())
    assert {"the process", "glGetFloatv of set 0"} <= {finding["what"] for finding in findings()}

"""Real runs on each back end, and the choice between them."""

import os
from pathlib import Path

import pytest
from program import FAULTY, FEW, MIXED, OSMESA, cts, identity

UNRULY = (*OSMESA, "--library", os.environ["UNRULY_DRIVER"])


def test_back_ends_agree(x_server):
    cts("run", *OSMESA, MIXED, "--out", "osmesa", status=1)
    for backend in ("egl", "glfw", "glx"):
        output = cts("run", "--backend", backend, MIXED, "--baseline", "osmesa/failures.csv", "--out", backend)
        assert f"through {backend} (software)" in output


@pytest.mark.parametrize("device", ["software", "surfaceless"])
def test_egl_device(device):
    cts("run", "--device", device, "--expect-renderer", "^llvmpipe", FEW)
    assert identity()["backend"] == "egl"
    assert identity()["device"].isdigit() == (device == "software")


def test_auto_falls_back_and_says_so():
    assert "through egl (software)" in cts("run", FEW)
    assert "through osmesa (software)" in cts(FEW, env={"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"})


@pytest.mark.parametrize("subcommand", [[], ["run"], ["info"]])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--backend", "glfw"], "glfwInit"),
        (["--backend", "glx"], "DISPLAY"),
        ([*FAULTY, "--api", "gles1"], "no OpenGL ES"),
        (["--device", "63"], "no device 63"),
        ([*OSMESA, "--device", "0"], "--device"),
        ([*OSMESA, "--api", "gles1"], "no OpenGL ES"),
        (["--library", "libz.so.1"], "does not export OSMesaGetProcAddress"),
        (["--backend", "egl", "--library", "libOSMesa.so.8"], "does not export eglGetProcAddress"),
        (["--require-hardware"], "software"),
        (["--expect-renderer", "^radeon"], "llvmpipe"),
    ],
)
def test_no_substitute_for_what_was_asked(subcommand, arguments, cause):
    assert cause in cts(*subcommand, *arguments, status=2)
    assert not Path("results").exists()


def test_every_attempt_is_explained():
    output = cts("run", "--library", "libz.so.1", status=2)
    assert all(f"  {backend}: " in output for backend in ("egl", "glfw", "glx", "osmesa"))


def test_kind_of_library_is_told_from_its_exports():
    cts("run", "--library", "libOSMesa.so.8", FEW)
    assert identity()["backend"] == "osmesa"


@pytest.mark.parametrize(("deed", "cause"), [("crash", "SIGSEGV"), ("exit", "exit code 0"), ("refuse", "failed")])
def test_driver_that_does_not_start(deed, cause):
    for subcommand in ("run", "info"):
        output = cts(subcommand, *UNRULY, env={"UNRULY": deed}, status=2)
        assert cause in output
        assert "last words" in output


def test_driver_that_never_finishes_starting():
    output = cts("run", *UNRULY, "--timeout", 1, env={"UNRULY": "babble"}, status=2)
    assert "no answer" in output
    assert len(output) < 2000


def test_info_shows_working_and_failing_back_ends():
    output = cts("info")
    assert "--backend egl --device 0" in output
    assert "glfwInit failed" in output
    assert output.count("llvmpipe") >= 3


def test_identity():
    env = {"GALLIUM_DRIVER": "softpipe", "MESA_CI_TOKEN": "a secret"}
    cts("run", *FAULTY, FEW, "--label", "build 7", env=env)
    driver = identity()
    assert (driver["renderer"], driver["label"]) == ("softpipe", "build 7")
    assert driver["variables"]["GALLIUM_DRIVER"] == "softpipe"
    ids = {Path(library["path"]).name: library["buildId"] for library in driver["libraries"]}
    for name in ("libOSMesa.so.8", Path(os.environ["FAULTY_DRIVER"]).name):
        assert len(bytes.fromhex(ids[name])) == 20
    assert not any(b"a secret" in file.read_bytes() for file in Path("results").glob("*.*"))

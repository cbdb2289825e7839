"""The driver that was meant is the one that is tested, and the one that reruns and reproducers reach."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from program import CHECKOUT, FAULTY, FEW, OSMESA, PROGRAM, STRUCK, cts, fault, identity, results, statuses

LAYER = Path(os.environ["GLX_LAYER"]).with_name("libGL.so.1")
EGL_LAYER = ("--library", os.environ["EGL_LAYER"])
SYSTEM = Path(cts("-print-file-name=libEGL.so.1", program="cc").strip()).parent.resolve()
# Mesa overwrites a set when it is given an invalid target, so this case always ends in a finding.
FINDS = ("--gtest_filter=InvalidTarget.BareIndex", "--strict")


def library_path(folder):
    """Keeps what is there already, such as another release of GLFW."""
    return {"LD_LIBRARY_PATH": ":".join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))}


def loaded(name):
    return [Path(each["path"]) for each in identity()["libraries"] if Path(each["path"]).name == name]


def copy_of(*names):
    folder = Path('a "build" folder').resolve()
    folder.mkdir()
    return [Path(shutil.copy(SYSTEM / name, folder)) for name in names]


def rerun_and_reproducer(env=None):
    """What the first finding's commands print in another folder, without the variables of the run."""
    finding = next(each for result in results().values() for each in result.get("findings", []) if "rerun" in each)
    rerun = cts("-c", f"cd / && {finding['rerun']} --strict", program="sh", env=env, status=1)
    source = Path("results/repro", finding["name"] + ".c")
    cts("-c", source.read_text().splitlines()[0].removeprefix("/* "), program="sh", cwd=source.parent)
    return rerun, cts(program=source.with_suffix("").resolve(), cwd="/", env=env, status=1)


@pytest.mark.parametrize(("name", "backend"), [("libEGL_mesa.so.0", "egl"), ("libGLX_mesa.so.0", "glx")])
def test_libglvnd_vendor(name, backend, x_server):
    (vendor,) = copy_of(name)
    cts("run", "--library", vendor, *FINDS, status=1)
    assert identity()["backend"] == backend
    assert loaded(name) == [vendor]
    assert "/proc/" not in str(identity()["variables"])
    for output in rerun_and_reproducer({"LD_DEBUG": "libs"}):
        assert f"calling init: {vendor}" in output
        assert f"calling init: {SYSTEM / name}" not in output.replace("init: /lib", "init: /usr/lib")


def test_vendor_by_its_name_alone():
    assert "through egl" in cts("--library", "libEGL_mesa.so.0", FEW)


def test_vendor_that_libglvnd_passes_over(x_server):
    (vendor,) = copy_of("libGLX_mesa.so.0")
    renamed = vendor.rename(vendor.with_name("libGLX_mine.so.0"))
    output = cts("run", "--library", os.environ["REFUSING_VENDOR"], FEW, status=2)
    assert "libglvnd took" in output
    # Its soname is still Mesa's, so libglvnd falls back on this very file.
    cts("run", "--library", renamed, FEW)
    assert loaded(renamed.name) == [renamed]
    assert not loaded("libGLX_mesa.so.0")


def test_system_vendor_behind_own_dispatcher_is_refused():
    dispatcher, vendor = copy_of("libEGL.so.1", "libEGL_mesa.so.0")
    assert "put that folder on LD_LIBRARY_PATH" in cts("run", "--library", dispatcher, FEW, status=2)
    cts("run", "--library", dispatcher, FEW, env=library_path(vendor.parent))
    assert loaded(vendor.name) == [vendor]


@pytest.mark.parametrize("backend", ["auto", "glfw"])
@pytest.mark.parametrize("way", ["--library", "another soname", "LD_LIBRARY_PATH", "LD_PRELOAD"])
def test_layer(way, backend, x_server):
    relative = os.path.relpath(LAYER)
    arguments, env = {
        "--library": (["--library", relative], {}),
        "another soname": (["--library", os.environ["MISNAMED_LAYER"]], {}),
        "LD_LIBRARY_PATH": ([], library_path(os.path.dirname(relative))),
        "LD_PRELOAD": ([], {"LD_PRELOAD": relative}),
    }[way]
    output = cts("run", "--backend", backend, *arguments, FEW, env=env | {"LIBGL_LAYER_FAULT": "1"}, status=1)
    assert "Testing a layer on llvmpipe through glx" in output
    if backend == "auto":
        assert all("a layer on llvmpipe" in output for output in rerun_and_reproducer())


def test_layer_without_a_display_is_not_replaced_by_the_system():
    output = cts("run", FEW, env=library_path(LAYER.parent), status=2)
    assert "DISPLAY is not set" in output
    assert str(LAYER.parent) in output
    cts("run", *OSMESA, FEW, env=library_path(LAYER.parent))


@pytest.mark.parametrize("backend", ["glfw", "glx"])
def test_window_system_reproducers(backend, x_server):
    cts("run", "--backend", backend, *FINDS, env={"GALLIUM_DRIVER": "softpipe", "WAYLAND_DISPLAY": "none"}, status=1)
    assert identity()["backend"] == backend
    assert all("softpipe" in output for output in rerun_and_reproducer())


def test_glx_gives_es(x_server, es1):
    cts("run", "--backend", "glx", "--api", "gles1", *FINDS, status=1)
    assert "OpenGL ES-CM 1.1" in rerun_and_reproducer()[1]


def test_variables_of_a_driver_that_the_suite_does_not_know():
    env = fault("no-op:entry=glMultiTexCoord3sv") | {"ACME_MODE": 'it\'s "odd" ??/ \\ é', "ACME_TOKEN": "a secret"}
    env |= {"MESA_NO_ASM": "1", "LIBGL_DRIVERS_PATH": "dri", "LIBGL_PASSWORD": "a secret"}
    cts("run", *FAULTY, FEW, "--variable", "TEXCOORD_FAULT", "--variable", "ACME_*,UNSET", env=env, status=1)
    recorded = identity()["variables"]
    assert all(recorded[name] == env[name] for name in ("TEXCOORD_FAULT", "ACME_MODE", "MESA_NO_ASM"))
    assert recorded["LIBGL_DRIVERS_PATH"] == str(Path("dri").resolve())
    assert "a secret" not in Path("results/results.jsonl").read_text()
    assert results()[STRUCK]["status"] == "Fail"
    assert all("observed" in output for output in rerun_and_reproducer())


@pytest.mark.parametrize(
    ("arguments", "software", "device", "renderer"),
    [
        (["--require-hardware"], "", "1", "a GPU"),
        (["--device", "0"], "", "0", "llvmpipe on vgem"),
        (["--device", "software"], "", "2", "llvmpipe"),
        ([], "1", "surfaceless", "llvmpipe ("),
    ],
)
def test_choice_of_egl_device(arguments, software, device, renderer):
    env = {"LIBGL_ALWAYS_SOFTWARE": software or "0"}
    cts("run", *EGL_LAYER, *arguments, FEW, env=env)
    assert identity()["device"] == device
    assert identity()["renderer"].startswith(renderer)
    assert f"would use --backend egl --device {device}\n" in cts("info", *EGL_LAYER, *arguments, env=env)


def test_egl_whose_lookup_finds_only_extensions(es1):
    cts("run", *EGL_LAYER, "--api", "gles1", "--variable", "OLD_EGL", *FINDS, env={"OLD_EGL": "1"}, status=1)
    assert loaded("libGLESv1_CM.so.1")
    assert "OpenGL ES-CM 1.1" in rerun_and_reproducer()[1]


def test_x_server_does_not_reset_between_workers():
    # The crash ends the only worker, and xvfb-run's server resets whenever it has no client.
    env = {"LIBGL_LAYER_FAULT": "crash", "LAYER_LOG": str(Path("generations").resolve())}
    command = ("--auto-servernum", PROGRAM, "run", "--library", LAYER, "--jobs", 1, FEW)
    cts(*command, program="xvfb-run", env=env, status=1)
    generations = Path("generations").read_text().split()
    assert len(generations) > 1
    assert generations.count("new") == 1


def test_no_window_system_library_is_loaded_unasked():
    needed = subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout
    assert not any(name in needed for name in ("libX", "libxcb", "libglfw", "libGL", "libEGL"))


def test_emulator_starts_every_copy_of_the_program():
    Path("emulator").write_text('#!/bin/sh\necho "$2" >>"${0%/*}/started"\nexec "$@"\n')
    Path("emulator").chmod(0o755)
    emulator = str(Path("emulator").resolve())
    cts("run", *OSMESA, *FINDS, env={"TEXCOORD_EMULATOR": emulator}, status=1)
    assert "internal-worker" in Path("started").read_text()
    rerun_and_reproducer()
    assert "--backend" in Path("started").read_text()


def test_shards_of_one_source_built_in_two_folders():
    for shard in (1, 2):
        Path(str(shard)).mkdir()
        options = ("-g", "-shared", "-fPIC", "-Wl,--build-id", "-o", "libgl.so")
        cts(*options, CHECKOUT / "docs/minimal_gl.c", program="cc", cwd=str(shard))
        run = ("run", "--library", f"{shard}/libgl.so", "--gtest_filter=Values.Range/?f-*/1f:*/3f", "--shard")
        cts(*run, f"{shard}/2", "--out", f"unlabelled{shard}")
        cts(*run, f"{shard}/2", "--out", f"labelled{shard}", "--label", "one commit")
    assert "--label" in cts("merge", "unlabelled1", "unlabelled2", status=2)
    cts("merge", "labelled1", "labelled2")
    assert list(statuses().values()) == ["Pass", "Pass"]


def test_example_implementation():
    cts("-shared", "-fPIC", "-Wall", "-Werror", CHECKOUT / "docs/minimal_gl.c", "-o", "libminimal.so", program="cc")
    output = cts("run", "--library", "libminimal.so", "--gtest_filter=Observer.*:*/2f:*/3f:*/4f", status=1)
    assert "Testing minimal through osmesa" in output
    assert [statuses()[f"Values.Range/{setter}"] for setter in ("2f", "4f", "3f")] == ["Pass", "Pass", "Fail"]
    assert "Crash" not in statuses().values()

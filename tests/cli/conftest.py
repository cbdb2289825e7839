import os
import subprocess

import pytest

pytest.register_assert_rewrite("program")


@pytest.fixture(autouse=True)
def headless_in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    # Another vendor's driver would ignore that.
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def es1():
    command = [os.environ["PROGRAM"], "info", "--api", "gles1", "--device", "surfaceless"]
    if subprocess.run(command, capture_output=True, check=False).returncode != 0:
        pytest.skip("this Mesa was built without OpenGL ES 1.1")


@pytest.fixture
def x_server(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", ":" + os.fsdecode(server.stdout.readline()).strip())
        yield
        server.terminate()

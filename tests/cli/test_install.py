"""Installed outside the checkout, in any of three ways, the suite does its main job."""

import os
from pathlib import Path

import pytest
from program import OSMESA, cts

BUILD = os.environ["BUILD_FOLDER"]
FAILING = "--gtest_filter=Getters.*"


def package(generator, pattern):
    cts("--config", f"{BUILD}/CPackConfig.cmake", "-G", generator, "-B", Path.cwd(), program="cpack")
    (file,) = Path().glob(pattern)
    return file


def from_cmake(root):
    cts("--install", BUILD, "--prefix", root, program="cmake")
    return root


def from_tarball(root):
    cts("-xf", package("TGZ", "*.tar.gz"), "--strip-components=1", "-C", root, program="tar")
    return root


def from_deb(root):
    deb = package("DEB", "*.deb")
    assert "libuv1" in cts("--field", deb, "Depends", program="dpkg-deb")
    cts("--extract", deb, root, program="dpkg-deb")
    return root / "usr"


@pytest.mark.parametrize("install", [from_cmake, from_tarball, from_deb])
def test_main_job(install, tmp_path):
    root = tmp_path / "a folder's name"
    root.mkdir()
    prefix = install(root)
    program = prefix / "bin/texcoord-cts"
    assert (prefix / "share/texcoord-cts/baselines/mesa-22.3.6-llvmpipe.csv").is_file()
    output = cts("run", *OSMESA, FAILING, "--out", "first", program=program, status=1)
    cts("run", *OSMESA, FAILING, "--baseline", "first/failures.csv", program=program)
    assert Path("results/report.html").is_file()
    rerun = next(line.split(maxsplit=1)[1] for line in output.splitlines() if line.lstrip().startswith("rerun"))
    assert "observed" in cts("-c", f"{rerun} --strict", program="sh", status=1)

"""Results folders, and the browsers that open their pages."""

import os
import shutil

import pytest
from folders import HOSTILE, cts, synthesise
from reader import Reader
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.firefox.service import Service as FirefoxService


@pytest.fixture(scope="session")
def synthetic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("synthetic")
    (folder / "terminal.txt").write_bytes(synthesise(folder, "--text", HOSTILE))
    return folder


@pytest.fixture(scope="session")
def day(tmp_path_factory):
    """Real runs before and after a change that keeps one defect, fixes one, and adds a crash, a hang and bad pixels."""
    folder = tmp_path_factory.mktemp("day")
    cases = [f"Values.Range/{setter}" for setter in ("1i", "2f", "2sv", "3sv", "4d")] + ["Pixels.AllUnits"]
    kept = "mended,noisy,no-op:entry=glMultiTexCoord1i"

    def run(name, faults, *options):
        driver = ("--backend", "osmesa", "--library", os.environ["FAULTY_DRIVER"])
        arguments = ("run", *driver, f"--gtest_filter={':'.join(cases)}", "--timeout", "2", "--out", name, *options)
        ran = cts(*arguments, cwd=folder, env=os.environ | {"TEXCOORD_FAULT": f"{kept},{faults}"})
        assert ran.returncode == 1, ran.stdout + ran.stderr
        (folder / name / "terminal.txt").write_text(ran.stdout)

    run("before", "swap-s-t:entry=glMultiTexCoord4d")
    added = "crash:entry=glMultiTexCoord3sv,hang:entry=glMultiTexCoord2sv,unit-samples-wrong-set"
    run("after", added, "--baseline", "before/failures.csv")
    assert cts("compare", "before", "after", cwd=folder).returncode == 1
    return folder


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)


def firefox():
    if not shutil.which("geckodriver"):
        pytest.skip("Firefox is driven by geckodriver, which Debian lacks and conda-forge has")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


@pytest.fixture(scope="session", params=[chromium, firefox], ids=lambda start: start.__name__)
def browser(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def page(browser):
    reader = Reader(browser)
    reader.resize(1280, 800)
    yield reader
    assert reader.errors() == []

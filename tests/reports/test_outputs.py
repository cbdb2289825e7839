"""The files of a results folder as other programs see them: an XML validator, a CSV reader, a browser."""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import xmlschema
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

HERE = Path(__file__).parent
MARKUP = "</script></noscript><!--<img src=x onerror=document.title='injected'>]]>&\"{x}"
HOSTILE = MARKUP.encode() + b"\x1b[2J\x01\xff"
CLEANED = MARKUP + "\\x1B[2J\\x01\ufffd"


def synthesise(folder, *options):
    return subprocess.run([os.environ["SYNTHETIC_RESULTS"], folder, *options], check=True, capture_output=True).stdout


def cts(*arguments):
    return subprocess.run([os.environ["TEXCOORD_CTS"], *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    (folder / "terminal.txt").write_bytes(synthesise(folder, "--text", HOSTILE))
    return folder


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]:
        options.add_argument(f"--{flag}")
    options.add_argument("--window-size=1280,900")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, fragment=""):
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + fragment)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda _: self.all(selector))[0]

    def click(self, selector):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", self.one(selector))
        self.one(selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self.driver.switch_to.active_element


@pytest.fixture
def page(chromium, results):
    opened = Page(chromium)
    opened.open(results / "report.html")
    yield opened
    # A script error, or a request that the page's policy blocked.
    assert chromium.get_log("browser") == []


def test_outside_text_stays_text_in_every_file(results):
    for path in filter(Path.is_file, results.rglob("*")):
        assert not re.search("[\0-\x08\x0b-\x1f]", path.read_text(encoding="utf-8")), path
    lines = [json.loads(line) for line in (results / "results.jsonl").read_text(encoding="utf-8").splitlines()]
    assert lines[0]["identity"]["renderer"] == CLEANED
    assert ElementTree.parse(results / "junit.xml").find(".//property[@name='Vendor']").get("value") == CLEANED
    for name, rows in ("results.csv", 1000), ("failures.csv", 40):
        assert [len(row) for row in csv.reader((results / name).read_text().splitlines())] == [3] * rows


@pytest.mark.parametrize("lines_kept", [1, 3, None])
def test_junit_is_valid_and_counts_right(tmp_path, lines_kept):
    lines = (HERE / "samples/results/results.jsonl").read_bytes().splitlines(keepends=True)
    (tmp_path / "results.jsonl").write_bytes(b"".join(lines[:lines_kept]))
    assert cts("report", tmp_path).returncode == (2 if lines_kept else 1)
    xmlschema.validate(str(tmp_path / "junit.xml"), str(HERE / "junit.xsd"))
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    for count, element in {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}.items():
        assert int(suite.get(count)) == len(suite.findall(f".//{element}"))
    assert int(suite.get("errors")) > 0


def test_junit_of_failures_is_valid(results):
    xmlschema.validate(str(results / "junit.xml"), str(HERE / "junit.xsd"))


def test_report_opens_with_verdict_driver_and_findings(page):
    assert "Does not conform" in page.one("h1").text
    assert page.one(".renderer").text == CLEANED
    assert page.driver.title.startswith("Does not conform: </script>")
    assert page.all("img") == []
    assert [node.get_attribute("id") for node in page.all("section")] == ["findings", "matrix", "rules", "cases"]
    assert len(page.all(".finding")) == 15
    assert [node.text for node in page.all(".finding:first-child .value.bad mark")] == ["8", "9", "10"]
    assert len(page.all("#matrix tbody tr")) == 97
    assert len(page.all("#rules tbody tr")) == 124


def test_link_opens_a_case_with_its_images_and_command(page, results):
    page.open(results / "report.html", "#case=Check02.Case/100")
    assert page.one(".case[open] .command code").text.endswith("--gtest_filter=Check02.Case/100")
    assert [image.get_property("naturalWidth") for image in page.all(".case img")] == [32] * 3
    page.click(".case .rule a")
    assert "violated" in page.one("#rules .linked").text


def test_search_and_filters_narrow_the_cases(page):
    page.press("/", "check03 CASE/15")
    assert page.one("#cases .count").text == "10 of 1,000 cases"
    page.click("#cases .chips button")
    assert [node.text for node in page.all(".case summary > code")] == ["Check03.Case/150"]


def test_matrix_works_by_keyboard_and_without_colour(page):
    page.one("#matrix a[tabindex='0']").send_keys(Keys.ARROW_RIGHT)
    assert page.press(Keys.ARROW_DOWN).accessible_name == "glMultiTexCoordN1, Check01: Pass"
    page.press(Keys.ENTER)
    assert "Check01.Case/" in page.one(".case[open] summary").text
    assert len({page.one(f"#matrix td.{tone} a").get_property("text") for tone in ("good", "bad")}) == 2


def test_reproducer_can_be_copied(page, results):
    page.click(".finding .actions button")
    page.driver.execute_script("document.body.append(document.createElement('textarea'))")
    page.one("textarea").send_keys(Keys.CONTROL, "v")
    source = results / page.one(".finding .reproducer code").text
    assert page.one("textarea").get_property("value") == source.read_text(encoding="utf-8")


def test_theme_follows_the_system_and_the_button(page):
    def background(scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        return page.one("body").value_of_css_property("background-color")

    dark = background("dark")
    assert background("light") != dark
    page.click("#theme")
    assert background("light") == dark


def test_large_report_builds_only_what_is_shown(page, tmp_path):
    synthesise(tmp_path, "--scale", "10", "--fail-every", "1")
    page.open(tmp_path / "report.html")
    assert page.one("#cases .count").text == "10,000 of 10,000 cases"
    assert page.driver.execute_script("return document.querySelectorAll('*').length") < 15_000
    page.click("#cases .more")
    assert len(page.all(".case")) == 300


def test_comparison_has_a_column_per_driver(page, results, tmp_path):
    synthesise(tmp_path / "fixed", "--fail-every", "0")
    synthesise(tmp_path / "worse", "--fail-every", "5")
    compared = cts("compare", results, tmp_path / "fixed", tmp_path / "worse", "--out", tmp_path / "page.html")
    assert compared.returncode == 1
    page.open(tmp_path / "page.html")
    assert re.search(r"\d+ regressions", page.one("h1").text)[0] in compared.stdout
    assert len(page.all("#cases thead th")) == 4
    assert "regression" in page.one("#cases tbody tr").text
    assert "vanished" in page.one("#findings tbody tr").text
    assert CLEANED in page.one("#drivers").text
    assert page.all("img") == []

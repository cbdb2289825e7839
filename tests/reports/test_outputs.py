"""The files of a results folder as other programs see them: an XML validator and a CSV reader."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import xmlschema
from folders import CLEANED, cts, record

HERE = Path(__file__).parent


def test_outside_text_stays_text_in_every_file(synthetic):
    for path in filter(Path.is_file, synthetic.rglob("*")):
        assert not re.search("[\0-\x08\x0b-\x1f]", path.read_text(encoding="utf-8")), path
    assert record(synthetic)[0]["identity"]["renderer"] == CLEANED
    assert ElementTree.parse(synthetic / "junit.xml").find(".//property[@name='Vendor']").get("value") == CLEANED


def test_csv_files_have_one_row_a_case(synthetic):
    for name, cases, fields in ("results.csv", 1000, 3), ("failures.csv", 40, 2):
        lines = (synthetic / name).read_text(encoding="utf-8").splitlines()
        rows = [line.split(",") for line in lines if line and not line.startswith("#")]
        assert [len(row) for row in rows] == [fields] * cases
        assert len({row[0] for row in rows}) == cases
        assert not any('"' in line for line in lines)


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


def test_junit_gives_each_message_as_text_too(day):
    xmlschema.validate(str(day / "after/junit.xml"), str(HERE / "junit.xsd"))
    marks = ElementTree.parse(day / "after/junit.xml").findall(".//testcase/*")
    assert {mark.tag for mark in marks} == {"failure", "error", "skipped"}
    assert all(mark.text.startswith(mark.get("message")) for mark in marks if mark.tag != "skipped")

"""However a run is divided or ordered, its results are the same."""

from pathlib import Path

import pytest
from program import FAULTY, FEW, OSMESA, cts, fault, finish, results, start, statuses, verdicts


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    assert "does not conform" in cts("run", *OSMESA, "--jobs", 1, "--out", folder, status=1)
    return folder


def rows(folder):
    return sorted(line for line in Path(folder, "failures.csv").read_text().splitlines() if line[:1].isalpha())


def gated_verdicts(folder):
    """Against a baseline, a search lists only one sequence for each known defect."""
    return {
        name: (status, [place for place in places if not (name.startswith("Search.") and "/" in place)])
        for name, (status, places) in verdicts(folder).items()
    }


def test_whole_suite(whole):
    assert set(statuses(whole)) == {line.split()[0] for line in cts("list").splitlines()}
    for name in ("failures.csv", "junit.xml", "report.html"):
        assert (whole / name).stat().st_size > 0
    assert list((whole / "repro").glob("*.c"))


def test_shuffled_on_many_jobs(whole):
    cts("run", *OSMESA, "--jobs", 3, "--gtest_shuffle", "--gtest_random_seed=7", "--baseline", whole)
    assert list(results()) != list(results(whole))
    assert gated_verdicts("results") == gated_verdicts(whole)


def test_alone(whole):
    expected = verdicts(whole)
    failed = [name for name, verdict in expected.items() if verdict[0] == "Fail"]
    for name in failed[::8] + list(expected)[::100]:
        start("run", *OSMESA, f"--gtest_filter={name}", "--overwrite").communicate()
        assert verdicts("results") == {name: expected[name]}


def test_shards_merge_into_the_whole(whole):
    gate = ("run", *OSMESA, "--baseline", whole)
    for index in (1, 2):
        cts(*gate, "--shard", f"{index}/3", "--out", index)
    cts(*gate, "--out", 3, env={"GTEST_TOTAL_SHARDS": "3", "GTEST_SHARD_INDEX": "2"})
    cts("merge", 3, 1, 2)
    assert gated_verdicts("results") == gated_verdicts(whole)
    assert rows("results") == rows(whole)
    assert "missing" in cts("merge", 1, 3, "--out", "short", status=2)
    cts("merge", 1, 2, 2, 3, "--out", "twice", status=2)


def test_merge_refuses_mixed_drivers():
    assert "partial" in cts("run", *OSMESA, FEW, "--shard", "1/2", "--out", 1)
    cts("run", *OSMESA, FEW, "--shard", "2/2", "--out", 2, env={"GALLIUM_DRIVER": "softpipe"})
    assert "softpipe" in cts("merge", 1, 2, status=2)


def test_explore_shards_merge_into_the_whole():
    explore = ("explore", *OSMESA, "--length", 4)
    cts(*explore, "--out", "whole", status=1)
    for index in (1, 2):
        start(*explore, "--shard", f"{index}/2", "--out", index).communicate()
    cts("merge", 1, 2, status=1)
    assert statuses() == statuses("whole")


def test_explore_ends_when_its_time_is_up():
    process = start("explore", *OSMESA, "--time", 0.2)
    assert "incomplete" not in process.communicate()[0]
    assert sum(result.get("checks", 0) for result in results().values()) > 0


def test_explore_survives_a_crash():
    finish(start("explore", *FAULTY, "--length", 3, env=fault("crash-after-sequence")), 1)
    assert "Crash" in statuses().values()
    assert any("glPopAttrib" in file.read_text() for file in Path("results/repro").glob("*.c"))

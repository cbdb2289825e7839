"""Bad input ends with status 2 and a message that names the cause."""

from pathlib import Path

import pytest
from program import FEW, OSMESA, PROGRAM, cts, statuses


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rnu"], "rnu"),
        (["--gtest_fliter=x"], "--gtest_fliter"),
        (["run", "--gtest_output=xml"], "--gtest_output"),
        (["run", "--backend", "vulkan"], "--backend"),
        (["run", "--api", "gles3"], "--api"),
        (["run", "--jobs", "0"], "--jobs"),
        (["run", "--timeout", "nan"], "--timeout"),
        (["run", "--timeout", "0"], "--timeout"),
        (["run", "--seed", "-1"], "--seed"),
        (["run", "--shard", "0/2"], "--shard"),
        (["run", "--shard", "3/2"], "--shard"),
        (["run", "--resume", "--overwrite"], "--resume"),
        (["run", "--library", ""], "--library"),
        (["run", "--library", "no/libOSMesa.so"], "no/libOSMesa.so"),
        (["run", "--variable", "A=1"], "--variable"),
        (["run", "--baseline", ""], "--baseline"),
        (["run", "--baseline", "absent.csv"], "absent.csv"),
        (["run", "--expect-renderer", "("], "--expect-renderer"),
        (["run", "--gtest_filter=Nothing.*"], "Nothing.*"),
        (["--gtest_filter=Nothing.*"], "Nothing.*"),
        (["list", "--gtest_filter=Nothing.*"], "Nothing.*"),
        (["--subcase", "x", "run"], "--subcase"),
        (["explore", "--length", "99"], "--length"),
        (["report", "absent"], "absent"),
        (["report", "one", "two"], "--help"),
        (["compare", "one"], "folders"),
        (["merge"], "folders"),
    ],
)
def test_refused(arguments, cause):
    assert cause in cts(*arguments, status=2)
    assert not Path("results").exists()


@pytest.mark.parametrize("subcommand", [[], ["run"]])
@pytest.mark.parametrize("env", [{"GTEST_TOTAL_SHARDS": "2"}, {"GTEST_TOTAL_SHARDS": "2", "GTEST_SHARD_INDEX": "2"}])
def test_bad_shard_variables(subcommand, env):
    assert "GTEST_SHARD_INDEX" in cts(*subcommand, FEW, env=env, status=2)


def test_results_are_kept_unless_asked():
    cts("run", *OSMESA, FEW, "--label", "first")
    before = Path("results/results.jsonl").read_bytes()
    assert "--overwrite" in cts("run", *OSMESA, FEW, status=2)
    assert Path("results/results.jsonl").read_bytes() == before
    cts("run", *OSMESA, FEW, "--overwrite")
    assert Path("results/results.jsonl").read_bytes() != before


def test_unwritable_results():
    Path("file").touch()
    assert "file" in cts("run", *OSMESA, FEW, "--out", "file/results", status=2)


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_standard_streams(closing):
    cts("-c", f'exec "$@" {closing}', "sh", PROGRAM, "run", *OSMESA, FEW, program="sh")
    assert set(statuses().values()) == {"Pass"}
    cts("report", "results")


def test_fail_fast_changes_nothing_while_all_passes():
    cts("run", *OSMESA, FEW, "--gtest_fail_fast")
    assert list(statuses().values()) == ["Pass"] * 3


def test_help_and_version():
    assert cts("--version").startswith("texcoord-cts 0.")
    text = cts("--help")
    assert "Examples:" in text
    assert "internal" not in text
    assert "--baseline" in cts("run", "--help")

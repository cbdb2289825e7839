"""The gate is red exactly when the driver has changed."""

import pytest
from bench import gate, run, run_in_process, supervise


def status(*arguments, **options):
    return gate(*arguments, **options)[0].process.returncode


def test_known_failure_that_turns_into_another_is_news():
    results, new = gate("", "bitmap-draws-nothing", cases=("Raster.Bitmap",))
    assert results.process.returncode == 1
    assert [finding["observed"] for finding in new] == ["nothing drawn"]


def test_broken_prerequisite_hides_no_broken_setter():
    base = "mended,active-texture-query-wrong"
    assert status(base, base, cases=("Observer.Active*", "Targets.OwnSetOnly/4f")) == 0
    assert status(base, f"{base},only-set-0", cases=("Observer.Active*", "Targets.OwnSetOnly/4f")) == 1


def test_known_defects_stay_known_when_their_cases_get_worse():
    results, new = gate("", "drawn-q-lost", cases=("Lists.*/FixedFunction", "Vertices.*/Feedback", "AttribStack.*"))
    assert len(new) == 1
    assert "1 new" in results.process.stdout


def test_erratic_defect_of_lists_hides_no_other():
    cases = ("Lists.WriteWithoutVertex", "Vertices.Long/Shader")
    assert status("", "long-list-loses-write", cases=cases) == 1


def test_known_defect_in_a_new_form_is_no_second_finding():
    cases = ("Lists.Order", "Vertices.LineLoop*", "Pipeline.Pairs/Fixed/Texturing")
    assert len(gate("", "cache-filled-by-compile", cases=cases)[1]) == 1


@pytest.mark.parametrize("seed", [2, 99, 12345])
def test_another_seed_is_no_news(seed):
    baseline = run("").folder / "failures.csv"
    results = supervise("", "--baseline", baseline, "--seed", seed, cases=("Search.Random",))
    assert results.process.returncode == 0, results.process.stdout


@pytest.mark.parametrize("filling", ["1", "165"])
def test_uninitialised_memory_is_no_news(filling, monkeypatch):
    baseline = run("").folder / "failures.csv"
    monkeypatch.setenv("MALLOC_PERTURB_", filling)
    results = supervise(
        "", "--baseline", baseline, cases=("Lists.*Write*", "Search.Lists", "Search.Random", "Arrays.Element*")
    )
    assert results.process.returncode == 0, results.process.stdout


def test_longer_explore_is_no_news():
    short = supervise("", "--length", 3, command="explore")
    assert supervise("", "--length", 3, "--baseline", short.folder, command="explore").process.returncode == 0
    baseline = run("").folder
    longer = supervise("", "--length", 4, "--baseline", baseline, command="explore")
    assert longer.process.returncode == 0, longer.process.stdout


def test_explore_is_known_to_its_own_baseline():
    """The first steps around the crashes that `run` knows, and so must the second."""
    driver = "mended,crash-after-sequence,keeps-t"
    baseline = run(driver, cases=("AttribStack.PopsInARow", "Defaults.EachPairOfSizes")).folder
    first = supervise(driver, "--time", 6, "--baseline", baseline, command="explore")
    known = ("--baseline", first.folder / "failures.csv", "--gtest_fail_fast")
    second = supervise(driver, "--time", 0.3, *known, command="explore")
    assert second.process.returncode == 0, second.process.stdout
    assert supervise(f"{driver},list-keeps-q", *known, command="explore").process.returncode == 1


def test_random_programs_alone_show_a_fault_beside_known_defects():
    assert status("", "list-keeps-q", cases=("Search.Random",)) == 1


def test_fix_is_news_once_the_defects_own_program_passes():
    results, _ = gate("mended,keeps-t", "mended", cases=("Defaults.Replace*",))
    assert results.process.returncode == 1
    assert "1 fixed" in results.process.stdout


def test_crash_that_takes_several_rounds_is_not_called_fixed(tmp_path):
    """As after a heap overflow, the program that crashed one process passes in the next."""
    baseline = tmp_path / "known.csv"
    baseline.write_text(
        "#: format 2\n#: defect A crash\n#: name ATT-1-crash rule=ATT-1\n"
        "#: pattern push~Current pop @crash:0:-1:-1 @function=glPushAttrib\n"
    )
    options = ("--length", 1, "--baseline", baseline)
    assert "0 fixed" in supervise("mended,crash-on-third-push", *options, command="explore").process.stdout
    assert "1 fixed" in supervise("mended", *options, command="explore").process.stdout


def test_fail_fast_stops_at_the_first_news_with_its_finding():
    results = supervise("keeps-t", "--baseline", run("").folder / "failures.csv", "--gtest_fail_fast")
    assert results.process.returncode == 1
    assert results.having("Missing")
    assert any("glMultiTexCoord1dARB" in finding["title"] for finding in results.findings.values())


def test_case_behind_a_broken_get_error_is_no_silent_pass():
    assert run("mended,always-an-error", cases=("Values.Range/2f",)).process.returncode == 1
    assert run_in_process("mended,always-an-error", "gl", ["Values.Range/2f"]) == {"Values.Range/2f": "Fail"}


def test_slow_driver_does_not_hang():
    assert run("mended,slow-calls:n=30", cases=("Initial.Current",), timeout=0.4).statuses == {
        "Initial.Current": "Pass"
    }

"""A driver engineer's day: gate a merge, compare runs, bisect."""

import shutil
from pathlib import Path

from program import CHECKOUT, FAULTY, FEW, LATER, PROGRAM, SPARED, STRUCK, cts, fault, start, statuses, wait_until

RUN = ("run", *FAULTY, FEW, "--overwrite")
WRONG = fault("no-op:entry=glMultiTexCoord3sv")


def test_baseline_explains_only_the_failures_in_it():
    on_one_set = fault("fail-everything:entry=glMultiTexCoord3sv:set=1")
    cts(*RUN, env=on_one_set, status=1)
    shutil.copy("results/failures.csv", "known.csv")
    cts(*RUN, "--baseline", "known.csv", env=on_one_set)
    assert statuses()[STRUCK] == "ExpectedFail"
    assert STRUCK in cts(*RUN, "--baseline", "known.csv", env=WRONG, status=1)
    assert "0 new, 1 fixed, 0 known" in cts(*RUN, "--baseline", "known.csv", status=1)
    assert statuses()[STRUCK] == "UnexpectedImprovement(Pass)"


def test_known_crash_is_known_to_every_kind_of_baseline():
    cts(*RUN, "--out", "first", env=fault("crash"), status=1)
    cts(*RUN, "--out", "second", "--baseline", "first/failures.csv", env=fault("crash"))
    assert statuses("second")[STRUCK] == "ExpectedFail"
    cts(*RUN, "--baseline", "second/results.csv", env=fault("crash"))


def test_one_run_owns_a_folder_until_it_ends():
    with start(*RUN, "--timeout", "60", env=fault("hang")) as first:
        try:
            wait_until(Path("results/results.jsonl").exists)
            for option in "--overwrite", "--resume":
                assert "another run is writing" in cts("run", *FAULTY, FEW, option, status=2)
        finally:
            first.kill()
    cts(*RUN)


def test_plain_baseline_as_people_save_it():
    Path("known.csv").write_bytes(f"\ufeff# ours\r\n\r\n{STRUCK},Fail\r\nGone.Case,Fail\r\n".encode())
    assert "Gone.Case" in cts(*RUN, "--baseline", "known.csv", env=WRONG)
    Path("known.csv").write_text(f"{STRUCK},Fail\n{LATER},Broken\n")
    assert "known.csv:2" in cts(*RUN, "--baseline", "known.csv", status=2)


def test_skips_and_flakes():
    Path("patterns").write_text("# ours\n3sv$\n")
    cts(*RUN, "--skips", "patterns", env=fault("crash"))
    assert statuses() == {SPARED: "Pass", STRUCK: "Skip", LATER: "Pass"}
    cts(*RUN, "--flakes", "patterns", env=WRONG)
    assert statuses()[STRUCK] == "KnownFlake"


def test_lost_coverage_is_a_regression():
    run = ("run", *FAULTY, "--gtest_filter=Values.Range/2*")
    dropped = fault("drop-extension")
    cts(*run, "--out", "before")
    cts(*run, "--out", "after", env=dropped)
    for baseline in "before", "before/failures.csv", "before/results.jsonl":
        output = cts(*run, "--overwrite", "--baseline", baseline, env=dropped, status=1)
        assert "2hNV" in output and "no longer has GL_NV_half_float" in output
    assert "2hNV" in cts("compare", "before", "after", status=1)


def test_compare():
    cts(*RUN, "--out", "good")
    cts(*RUN, "--out", "bad", env=WRONG, status=1)
    assert STRUCK in cts("compare", "good", "good", "bad", status=1)
    assert STRUCK in cts("compare", "bad", "good", "--out", "pages")
    cts("compare", "good", "good", "--out", "same.html")
    assert all(Path(page).is_file() for page in ("compare.html", "pages/compare.html", "same.html"))


def bisect(*arguments, status, env=None):
    env = {"TEXCOORD_CTS": PROGRAM} | (env or {})
    cts(*arguments, *FAULTY, program=CHECKOUT / "ci/bisect", env=env, status=status)


def test_bisect_statuses():
    bisect(STRUCK, status=0)
    bisect(STRUCK, env=WRONG, status=1)
    bisect(STRUCK, env=fault("crash"), status=1)
    bisect(STRUCK, "--require-hardware", status=125)
    bisect("Values.Range/2hNV", env=fault("drop-extension"), status=125)
    bisect("--build", "false", STRUCK, status=125)
    bisect("No.SuchCase", status=128)


def test_git_bisect_finds_the_commit():
    def git(*arguments):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        return cts(*identity, *arguments, program="git", env={"TEXCOORD_CTS": PROGRAM})

    git("init")
    history = ["", "", "unbuildable", "", "crash", "crash", "crash"]
    for number, state in enumerate(history):
        Path("state").write_text(state)
        git("add", "state")
        git("commit", "--allow-empty", "-m", f"Change {number}")
    git("bisect", "start", "HEAD", f"HEAD~{len(history) - 1}")
    with_state = ("sh", "-c", 'TEXCOORD_FAULT=$(cat state) exec "$@"', "sh")
    git("bisect", "run", *with_state, CHECKOUT / "ci/bisect", "--build", "! grep unbuildable state", STRUCK, *FAULTY)
    assert git("log", "-1", "--format=%s", "refs/bisect/bad") == "Change 4\n"

"""Times the suite beside its yardsticks. Each ratio comes from commands that take turns within this run."""

import argparse
import contextlib
import csv
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = CHECKOUT / "build"
SUITE = BUILD / "texcoord-cts"
BARE_LOOP = BUILD / "ci/benchmarks/bare-loop"
DISPLAY = os.environ.pop("DISPLAY")  # only piglit needs one
FAULTY = ("--jobs", 1, "--backend", "osmesa", "--library", BUILD / "tests/faults/libtexcoord_faulty_driver.so")
MEGABYTE = 1 << 20

Work = Callable[[], object]


def command(*words: object, statuses: tuple[int, ...] = (0,), **variables: str) -> Work:
    def work() -> None:
        process = subprocess.run(list(map(str, words)), env=os.environ | variables, input=b"", capture_output=True)
        if process.returncode not in statuses:
            raise SystemExit(f"{words} ended with {process.returncode}: {process.stderr.decode()}")

    return work


def run(*options: object, **variables: str) -> Work:
    return command(SUITE, "run", "--overwrite", *options, statuses=(1,), **variables)


def piglit(**variables: str) -> Work:
    folder = next(Path("/usr/lib").glob("*/piglit"))
    tests = (CHECKOUT / "ci/benchmarks/piglit-tests.txt").read_text().splitlines()[1:]
    environment = os.environ | variables | {"DISPLAY": DISPLAY, "PIGLIT_PLATFORM": "glx"}

    def work() -> None:
        for test in tests:
            if (
                b"PIGLIT:"
                not in subprocess.run(shlex.split(test), cwd=folder, env=environment, capture_output=True).stdout
            ):
                raise SystemExit(f"piglit's {test} gave no result")

    return work


def seconds_of(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works: Work, rounds: int = 3) -> list[float]:
    table = [[seconds_of(work) for work in works] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*table[1:], strict=True)]


def row(work: str, measured: str) -> None:
    print(f"| {work} | {measured} |", flush=True)


def ratio(work: str, top: float, bottom: float) -> None:
    row(work, f"{top / bottom:.2f} ({top:.2f} s / {bottom:.2f} s)")


def gate(*options: object, **variables: str) -> Work:
    """Records a baseline, and gives a run against it."""
    run("--out", "first", *options, **variables)()
    return command(
        SUITE, "run", "--overwrite", "--baseline", "first/failures.csv", *options, statuses=(0,), **variables
    )


def peer(options: argparse.Namespace) -> None:
    one, two, first, theirs = medians(
        gate("--jobs", 1), gate("--jobs", 2), run("--jobs", 1), piglit(), rounds=options.rounds
    )
    ratio("The gate, `run --jobs 1 --baseline`, over piglit", one, theirs)
    ratio("A first run, with triage, over piglit", first, theirs)
    ratio("The gate with one job over two", one, two)


def contexts(_: argparse.Namespace) -> None:
    quick = seconds_of(gate(*FAULTY, TEXCOORD_FAULT="slow-contexts:n=0"))
    gated = ("run", "--overwrite", "--baseline", "first/failures.csv", *FAULTY)
    slow = seconds_of(command(SUITE, *gated, TEXCOORD_FAULT="slow-contexts:n=50"))
    row("The gate where a context takes 50 ms", f"{slow:.0f} s, so about {(slow - quick) / 0.05:.0f} contexts")


def failing(options: argparse.Namespace) -> None:
    ratio(
        "Every setter wrong, over the usual run",
        *medians(run(*FAULTY, TEXCOORD_FAULT="fail-everything"), run(*FAULTY), rounds=options.rounds),
    )


def start(_: argparse.Namespace) -> None:
    osmesa = ("--backend", "osmesa")
    case = "--gtest_filter=Values.Range/2fv"
    works = {
        "One case by filter": command(SUITE, *osmesa, case),
        "The same under `run`": command(SUITE, "run", "--overwrite", *osmesa, case),
        "`info` for one back end": command(SUITE, "info", *osmesa),
        "`info` for all": command(SUITE, "info"),
    }
    context, listing, *times = medians(command(BARE_LOOP), command(SUITE, "list"), *works.values(), rounds=15)
    for name, seconds in zip(works, times, strict=True):
        row(f"{name}, beyond the {context:.3f} s of opening a driver", f"{seconds - context:.3f} s")
    row("`list`", f"{listing:.3f} s")


def folders(_: argparse.Namespace) -> None:
    times = []
    for scale in (1, 10):
        synthesise = (BUILD / "tests/reports/synthetic-results", "--scale", scale)
        command(*synthesise, "whole")()
        for shard in (1, 2):
            command(*synthesise, "--shard", shard, "--shards", 2, shard)()
        jobs = (("report", "whole"), ("compare", "whole", "whole"), ("merge", 1, 2, "--overwrite"))
        times.append(medians(*(command(SUITE, *job, statuses=(0, 1)) for job in jobs)))
    for name, small, large in zip(("report", "compare", "merge"), *times, strict=True):
        row(f"`{name}` of 1,000 and of 10,000 cases", f"{small:.2f} s, {large:.2f} s")


def resting_driver_bytes() -> int:
    with psutil.Popen([BARE_LOOP], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        time.sleep(1)
        return int(process.memory_info().rss)


def explore_for(seconds: int) -> float:
    """Prints the peaks of memory, and returns the time that it took."""
    idle = resting_driver_bytes()
    began = time.perf_counter()
    options = f"explore --backend osmesa --jobs 1 --time {seconds} --overwrite".split()
    options += ["--baseline", str(CHECKOUT / "ci/baselines/mesa-22.3.6-llvmpipe.csv")]
    process = psutil.Popen([SUITE, *options], stdout=subprocess.DEVNULL)
    supervisor, worker = [], []
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):  # a worker is being replaced
            supervisor.append(process.memory_info().rss)
            worker.append(max((child.memory_info().rss for child in process.children()), default=0) - idle)
        time.sleep(0.2)
    took = time.perf_counter() - began
    for name, samples in (("the supervisor", supervisor), ("a worker beyond an idle driver", worker)):
        middle = len(samples) // 2
        peaks = (f"{max(half) / MEGABYTE:.0f} MB" for half in (samples[:middle], samples[middle:]))
        row(f"Peak memory of {name}, in each half of `explore`", ", ".join(peaks))
    return took


def explore(options: argparse.Namespace) -> None:
    ours = explore_for(options.explore_seconds)
    theirs = 0.0
    for name, _, seconds in csv.reader(Path("results/results.csv").read_text().splitlines()):
        bare = subprocess.run([BARE_LOOP], input=name, text=True, capture_output=True)
        if bare.returncode < 0:  # the driver crashed, so this case counts on neither side
            ours -= float(seconds)
        else:
            theirs += float(bare.stdout)
    ratio("`explore`'s pace over that of a bare loop", theirs, ours)


def clean_build(_: argparse.Namespace) -> None:
    steps = (command("cmake", "-S", CHECKOUT, "-B", "clean"), command("cmake", "--build", "clean", "--parallel", 2))
    row("Clean build on two cores", f"{sum(map(seconds_of, steps)):.0f} s")


def main() -> None:
    parts = {part.__name__: part for part in (peer, contexts, failing, start, folders, explore, clean_build)}
    parser = argparse.ArgumentParser(prog="ci/benchmark")
    parser.add_argument("--explore-seconds", type=int, default=600)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("parts", nargs="*", metavar="PART", help="any of " + ", ".join(parts))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(MESA_SHADER_CACHE_DIR=scratch, LIBGL_ALWAYS_SOFTWARE="1")
        for name in options.parts or parts:
            parts[name](options)


if __name__ == "__main__":
    main()

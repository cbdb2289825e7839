"""Measures triage and the gate over the catalogue. docs/proof.md has the method and the figures."""

import argparse
import collections
import os
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from bench import gate, run, supervise, violations


def sample(size):
    faults = sorted(
        (fault for fault in violations() if fault.api == "gl" and fault.base == "mended" and "hang" not in fault.name),
        key=lambda fault: fault.name,
    )
    random.Random(options.seed).shuffle(faults)
    return faults[:size]


def each(work, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def count_findings(base, groups):
    run(base)

    def count(faults):
        results, new = gate(base, ",".join(filter(None, [base, *(fault.name for fault in faults)])))
        print("+".join(fault.name for fault in faults), "exit", results.process.returncode, flush=True)
        for finding in new:
            print("   ", finding["rule"], finding["title"], flush=True)
        return len(new), results.process.returncode, {each["rule"] for each in new} == {each.rule for each in faults}

    counts, statuses, rules = zip(*each(count, groups), strict=True)
    print(f"new findings: {sorted(collections.Counter(counts).items())}")
    print(f"exit 1: {statuses.count(1)} of {len(groups)}; the catalogue's own rule: {sum(rules)}")


def on_mended(size):
    count_findings("mended", [[fault] for fault in sample(size)])


def on_mesa(size):
    count_findings("", [[fault] for fault in sample(size)])


def pairs(size):
    faults = sample(None)
    unrelated = [pair for pair in zip(faults[::2], faults[1::2], strict=False) if pair[0].rule != pair[1].rule]
    count_findings("mended", unrelated[:size])


def seeds(size):
    baseline = run("").folder / "failures.csv"

    def status(seed):
        results = supervise("", "--baseline", baseline, "--seed", seed, cases=("Search.Random*",))
        for name in results.findings.keys() - run("").findings.keys():
            print(f"seed {seed}:", results.findings[name]["title"], flush=True)
        return results.process.returncode

    print("exit statuses:", each(status, range(options.seed + 1, options.seed + 1 + size)))


def heaps(size):
    """Filling the heap slows every context, so only the cases that Mesa fails are run."""
    baseline = run("")
    statuses = []
    for filling in random.Random(options.seed).sample(range(1, 256), size):
        os.environ["MALLOC_PERTURB_"] = str(filling)
        known = ("--baseline", baseline.folder / "failures.csv")
        statuses.append(supervise("", *known, cases=sorted(baseline.failed)).process.returncode)
    del os.environ["MALLOC_PERTURB_"]
    print("exit statuses:", statuses)


def fail_fast(size):
    baseline = run("").folder / "failures.csv"

    def gated(fault):
        start = time.perf_counter()
        results = supervise(fault.name, "--baseline", baseline, "--gtest_fail_fast")
        took = time.perf_counter() - start
        print(f"{fault.name}: exit {results.process.returncode} after {took:.2f} s", flush=True)
        return took, results.process.returncode

    seconds, statuses = zip(*each(gated, sample(size)), strict=True)
    print(f"exit 1: {statuses.count(1)} of {len(statuses)}")
    print(f"median {statistics.median(seconds):.2f} s; 90% within {statistics.quantiles(seconds, n=10)[-1]:.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (on_mended, on_mesa, pairs, seeds, heaps, fail_fast)}
    parser = argparse.ArgumentParser()
    parser.add_argument("--size", type=int, default=20, help="how many faults, pairs, seeds or heap fillings")
    parser.add_argument("--seed", type=int, default=1, help="picks them")
    parser.add_argument("parts", nargs="+", choices=parts)
    options = parser.parse_args()
    for name in options.parts:
        print(f"== {name}")
        parts[name](options.size)

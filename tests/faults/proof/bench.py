"""Runs the suite against the faulty driver."""

import csv
import ctypes
import functools
import json
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

SUITE = os.environ["TEXCOORD_CTS"]
DRIVER = os.environ["TEXCOORD_FAULTY_DRIVER"]
SCRATCH = tempfile.TemporaryDirectory(prefix="texcoord-proof-")
FAILED = {"Fail", "Crash", "Timeout"}


@dataclass(frozen=True)
class Fault:
    name: str
    rule: str
    api: str = "gl"
    base: str = "mended"  # the driver that it is injected into

    @property
    def injected(self):
        return f"{self.base},{self.name}"


@functools.cache
def catalogue():
    listing = ctypes.CDLL(DRIVER).texcoord_fault_catalogue
    listing.restype = ctypes.c_char_p
    faults = []
    for line in listing().decode().splitlines():
        declaration, rule, _ = line.split("\t")
        name, *parameters = declaration.split(":")
        defaults = dict(parameter.split("=") for parameter in parameters)
        base = ",".join(filter(None, ["mended", defaults.get("on")]))
        faults.append(Fault(name, rule, defaults.get("api", "gl"), base))
    return faults


def violations():
    return [fault for fault in catalogue() if fault.rule not in {"legal", "warn", "broken"}]


@functools.cache
def rules_by_case():
    listing = subprocess.run([SUITE, "list"], capture_output=True, text=True, check=True).stdout
    return {name: rules for name, *rules in map(str.split, listing.splitlines())}


def execute(command, faults):
    environment = {**os.environ, "TEXCOORD_FAULT": faults}
    return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", timeout=600)


def suite(arguments, faults, api, cases, backend="osmesa"):
    driver = ["--library", DRIVER, "--api", api, "--backend", backend if api == "gl" else "egl"]
    selection = [] if cases is None else ["--gtest_filter=" + ":".join(cases)]
    return execute([SUITE, *arguments, *driver, *selection], faults)


@dataclass
class Results:
    folder: Path
    process: subprocess.CompletedProcess

    @functools.cached_property
    def statuses(self):
        with open(self.folder / "results.csv", newline="") as file:
            return {name: status for name, status, _ in csv.reader(file)}

    @functools.cached_property
    def records(self):
        lines = (self.folder / "results.jsonl").read_text().splitlines()[1:]
        return {record["case"]: record for record in map(json.loads, lines) if "case" in record}

    def having(self, *statuses):
        return {name for name, status in self.statuses.items() if status in statuses}

    @property
    def failed(self):
        return self.having(*FAILED)

    @functools.cached_property
    def findings(self):
        """By name, each as its fullest mention has it; warnings are left out."""
        lines = (self.folder / "results.jsonl").read_text().splitlines()[1:]
        mentions = (found for record in map(json.loads, lines) for found in record.get("findings", []))
        return {found["name"]: found for found in mentions if "title" in found and not found.get("warning")}


def supervise(faults, *options, api="gl", cases=None, backend="osmesa", command="run"):
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    process = suite([command, "--jobs", "1", "--out", folder, *map(str, options)], faults, api, cases, backend)
    assert (folder / "results.csv").exists(), process.stderr
    return Results(folder, process)


@functools.cache
def run(faults, api="gl", cases=None, timeout=60, backend="osmesa"):
    """A supervised run. `cases` is a tuple of names or patterns."""
    return supervise(faults, "--timeout", timeout, api=api, cases=cases, backend=backend)


def gate(before, after, *options, api="gl", cases=None):
    """A run of the driver `after` against the failures.csv of `before`, and the findings that this lacks."""
    baseline = run(before, api, cases)
    results = supervise(after, "--baseline", baseline.folder / "failures.csv", *options, api=api, cases=cases)
    return results, [found for name, found in results.findings.items() if name not in baseline.findings]


def run_in_process(faults, api, cases, *flags):
    """Each case's status, without the cost of triage. A case that ends the process is the last, as a Crash."""
    process = suite(flags, faults, api, cases)
    statuses = {}
    for word, name in re.findall(r"\[ +(RUN|OK|FAILED|SKIPPED) +\] (\w+\.\S+)", process.stdout):
        statuses[name] = {"RUN": "Crash", "OK": "Pass", "FAILED": "Fail", "SKIPPED": "Skip"}[word]
    assert statuses, process.stdout + process.stderr
    return statuses

"""Runs texcoord-cts as a user would, and reads what it leaves."""

import csv
import json
import os
import subprocess
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ["PROGRAM"]
OSMESA = ("--backend", "osmesa")
FAULTY = (*OSMESA, "--library", os.environ["FAULTY_DRIVER"])

# One check that Mesa passes, on three setters. The faults of tests/faults strike the middle one.
SPARED, STRUCK, LATER = (f"Values.Range/{setter}" for setter in ("2f", "3sv", "4d"))
FEW = f"--gtest_filter={SPARED}:{STRUCK}:{LATER}"
# Cases that pass, fail, warn and skip on Mesa, without the slow ones.
MIXED = "--gtest_filter=AttribStack.*:Defaults.*:Getters.*:InvalidTarget.*:Raster.*"


def start(*arguments, program=PROGRAM, env=None, **options):
    return subprocess.Popen(
        [program, *map(str, arguments)],
        env=os.environ | (env or {}),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"} | options,
    )


def finish(process, status):
    """Checks the exit status, and gives all that the process printed."""
    output = process.communicate()[0]
    assert process.returncode == status, output
    return output


def cts(*arguments, status=0, **options):
    return finish(start(*arguments, **options), status)


def fault(name):
    return {"TEXCOORD_FAULT": name}


def statuses(folder="results"):
    with open(Path(folder, "results.csv"), newline="") as file:
        return {name: status for name, status, _ in csv.reader(file)}


def record(folder="results"):
    return [json.loads(line) for line in Path(folder, "results.jsonl").read_text().splitlines()]


def identity(folder="results"):
    return record(folder)[0]["identity"]


def results(folder="results"):
    return {line["case"]: line for line in record(folder) if "case" in line}


def verdicts(folder):
    """All that must not depend on how a run was divided or ordered."""
    return {
        name: (result["status"], sorted({signature["place"] for signature in result.get("signatures", [])}))
        for name, result in results(folder).items()
    }


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value

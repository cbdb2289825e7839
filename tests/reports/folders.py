"""Makes and reads results folders."""

import json
import os
import subprocess

MARKUP = "</script></noscript><!--<img src=x onerror=document.title='injected'>]]>&\"{x}```"
HOSTILE = MARKUP.encode() + b"\x1b[2J\x01\xff"
CLEANED = MARKUP + "\\x1B[2J\\x01\ufffd"


def synthesise(folder, *options):
    return subprocess.run([os.environ["SYNTHETIC_RESULTS"], folder, *options], check=True, capture_output=True).stdout


def cts(*arguments, **options):
    return subprocess.run([os.environ["TEXCOORD_CTS"], *arguments], capture_output=True, text=True, **options)


def record(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text(encoding="utf-8").splitlines()]


def finding_of(folder, case):
    """The first finding of the case, as its fullest mention has it."""
    lines = record(folder)
    name = [line for line in lines if line.get("case") == case][-1]["findings"][0]["name"]
    return max((each for line in lines for each in line.get("findings", []) if each["name"] == name), key=len)

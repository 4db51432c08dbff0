"""The results recorded from the two original games. They live outside the repository."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT.parent / "shared" / "cases"

needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason=f"no recorded cases at {CASES}")


def records(name):
    return [json.loads(line) for line in (CASES / name).read_bytes().splitlines()]

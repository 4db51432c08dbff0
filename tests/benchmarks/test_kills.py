"""200 kills of a studio that edits and saves: `scripts/test -s tests/benchmarks/test_kills.py`."""

import random
from collections import Counter

import pytest

from tests.faults.killing import kill_and_inspect
from tests.ui.conftest import app, launch

__all__ = ["app", "launch"]
_OLDEST = "oldest_lost_edit_ms"


@pytest.fixture(scope="module")
def total():
    total = Counter()
    yield total
    print(f"\n{dict(total)}")


@pytest.mark.parametrize("batch", range(10))
def test_twenty_kills(app, launch, tmp_path, monkeypatch, total, batch):
    for seed in range(20 * batch, 20 * batch + 20):
        tally = kill_and_inspect(app, tmp_path / str(seed), random.Random(seed), monkeypatch)
        total[_OLDEST] = max(total[_OLDEST], tally.pop(_OLDEST))
        total.update(tally)

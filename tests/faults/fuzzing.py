"""Runs seeded cases. HRE_FUZZ multiplies their number, and HRE_FUZZ_SEED draws others."""

import os
import random
import signal
import traceback
from collections import Counter
from contextlib import contextmanager

_SCALE = int(os.environ.get("HRE_FUZZ", 1))
_SEED = os.environ.get("HRE_FUZZ_SEED", "0")
_PATIENCE = 30


def fuzz(name, count, case):
    """`case` gets a random generator and gives a word for its outcome. Each fault is told once."""
    outcomes, faults = Counter(), {}
    for number in range(count * _SCALE):
        seed = f"{name}/{_SEED}/{number}"
        try:
            with _impatience():
                outcomes[case(random.Random(seed))] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            report = f"Case {seed}:\n{traceback.format_exc(-6)[:2500]}"
            faults.setdefault((place.filename, place.lineno, type(error)), report)
    print(f"\n{name}: {count * _SCALE:,} cases, {dict(outcomes)}")
    assert not faults, "\n".join(faults.values())
    return outcomes


@contextmanager
def _impatience():
    def give_up(*_):
        raise RuntimeError(f"No end after {_PATIENCE} s")

    if not hasattr(signal, "alarm"):
        yield
        return
    before = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(_PATIENCE)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)

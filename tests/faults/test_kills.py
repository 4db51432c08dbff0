import random

from tests.faults.killing import kill_and_inspect


def test_killed_studio_leaves_whole_files_and_offers_the_rest(app, launch, tmp_path, monkeypatch):
    for seed in range(2):
        tally = kill_and_inspect(app, tmp_path / str(seed), random.Random(seed), monkeypatch)
        assert tally["kills"] == 1

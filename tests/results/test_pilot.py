"""The studio's own attempts are the same record as ReverSim's plays."""

import shutil
from itertools import count

import pytest

from hre_studio import circuit
from hre_studio.core import stores
from hre_studio.core.problems import LevelError
from hre_studio.results.record import Move, Play
from hre_studio.results.sources.attempts import attempts_folder, read_attempts, write_attempt
from hre_studio.results.tables.summaries import levels_table
from tests.support.cases import ROOT
from tests.support.commands import call_json, written
from tests.support.results import gate_level, selection_of

AND = gate_level()
WIN = Move(1, "click", ("switch 2",)), Move(2, "wrong"), Move(3, "click", ("switch 3",))
WIN += (Move(4, "solved"),)
_ids = count(1000)


def attempt(home, file, level=AND, moves=WIN, outcome="solved", **facts):
    written(file, text := circuit.dumps(level))
    play = Play(file.name, text, facts, moves, outcome, moves[-1].seconds, id=str(next(_ids)))
    write_attempt(attempts_folder(home, key := stores.key_of(file)), play)
    progress = {"level": key, "board": "", "best": "", "puzzle": ""}
    stores.PROGRESS.write(home / "progress" / f"{stores.fingerprint(key)}.json", progress)


def test_same_moves_give_the_same_row_from_both_sources(study, tmp_path):
    player = study.join(AND)
    for act in (lambda: player.click(2), player.confirm, lambda: player.click(3), player.confirm):
        player.wait(1)
        act()
    attempt(tmp_path / "home", tmp_path / "pilot" / "a.txt")
    [real], [own] = study.read().rows, selection_of(tmp_path / "pilot", home=tmp_path / "home").rows
    assert real._replace(group="", phase="", record=None) == own._replace(record=None)


def test_first_release_attempts_are_read_as_a_folder():
    status, found = call_json("results", ROOT / "tests" / "frozen" / "v1" / "home")
    circuit_, grid = found["plays"]
    assert status == 0
    assert (circuit_["level"], circuit_["start"], circuit_["score"]) == ("circuit.txt", "01", 100)
    assert (grid["outcome"], grid["cells"], grid["switch_clicks"]) == ("solved", 2, None)


def test_abandoned_attempt_is_stored_as_the_first_release_spells_it(tmp_path):
    write_attempt(tmp_path, play := Play("a", "", {}, WIN[:1], id="1"))
    assert stores.ATTEMPT.read(tmp_path / "1.json")["outcome"] == "left"
    assert read_attempts(tmp_path) == [play]


def test_folder_of_levels_stands_for_the_attempts_at_them(tmp_path, monkeypatch):
    monkeypatch.setenv("HRE_STUDIO_HOME", str(home := tmp_path / "home"))
    attempt(home, tmp_path / "pilot" / "low" / "1.txt", player="Zed")
    attempt(home, tmp_path / "pilot" / "high" / "1.txt", player="Abe", group="b", phase="Quali")
    attempt(home, tmp_path / "other" / "1.txt", player="Zed")
    plays = call_json("results", tmp_path / "pilot", "--pseudonyms")[1]["plays"]
    assert [(p["participant"], p["level"], p["group"], p["phase"]) for p in plays] == [
        ("Abe", "high/1.txt", "b", "Quali"),
        ("Zed", "low/1.txt", "", ""),
    ]
    assert "Zed" not in str(call_json("results", tmp_path / "pilot"))


def test_colleagues_folders_are_matched_to_the_levels_here(tmp_path):
    for who in "ab":
        for name in ("low/1.txt", "high/1.txt", "private.txt"):
            attempt(tmp_path / "sent" / who, tmp_path / who / name, player=who)
    shutil.copytree(tmp_path / "sent" / "a", tmp_path / "sent" / "a-again")
    shutil.copytree(tmp_path / "a", tmp_path / "here", ignore=lambda *_: ["private.txt"])
    rows = selection_of(tmp_path / "sent", levels=tmp_path / "here").rows
    assert [(row.participant, row.level) for row in rows] == [
        (who, name) for who in (1, 2) for name in ("low/1.txt", "high/1.txt")
    ]


def test_changed_logic_is_another_version_and_a_moved_gate_is_not(tmp_path):
    for level in (
        AND,
        circuit.loads(circuit.dumps(AND).replace("§400§300", "§450§300")),
        gate_level("OrGate"),
    ):
        attempt(tmp_path / "home", tmp_path / "a.txt", level)
    selection = selection_of(tmp_path / "a.txt", home=tmp_path / "home")
    rows = levels_table(selection).as_json()
    assert [(row["level"], row["plays"]) for row in rows] == [
        ("a.txt (version 1)", 2),
        ("a.txt (version 2)", 1),
    ]


@pytest.mark.parametrize(("clicks", "outcome"), [("23", "abandoned"), ("232", "solved")])
def test_easy_is_won_when_next_appears(tmp_path, clicks, outcome):
    moves = [Move(at, "click", (f"switch {id_}",)) for at, id_ in enumerate(clicks, 1)]
    attempt(tmp_path, tmp_path / "a.txt", AND, moves, "abandoned", difficulty="easy")
    [row] = selection_of(tmp_path / "attempts").rows
    assert (row.outcome, row.record.seconds) == (outcome, 2)


def test_damaged_attempt_is_counted_and_a_folder_without_results_is_refused(tmp_path):
    with pytest.raises(LevelError, match="no results here"):
        selection_of(tmp_path, home=tmp_path)
    attempt(tmp_path, tmp_path / "a.txt")
    written(tmp_path / "attempts" / "cut.json", '{"format": "hre-attempt", "ver')
    selection = selection_of(tmp_path)
    assert len(selection.rows) == 1
    assert selection.results.notes == ["1 attempt is damaged or too new, and left out."]

"""Players' files and codes, whose boards are all judged again."""

import json
from dataclasses import replace

import pytest

from hre_studio.core import bundled
from hre_studio.core.cancel import never_cancel
from hre_studio.core.problems import LevelError
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import Cell, Module
from hre_studio.grid.packs.game import open_game
from hre_studio.grid.packs.solution_code import Solution, read_codes, write_code
from hre_studio.results import grids
from hre_studio.results.tables.solutions import solutions_table
from hre_studio.results.tables.summaries import levels_table, phases_table
from tests.support.commands import call, call_json, written
from tests.support.players import (
    BROKEN,
    DETOUR,
    LEVELS,
    OWN_EMITTER,
    STRAIGHT,
    code,
    puzzle_level,
    send,
    three_players,
    tried,
    write_pack,
)
from tests.support.results import selection_of


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "game")


@pytest.fixture
def inbox(pack):
    return pack.parent / "inbox"


def columns(table, *keys):
    return [tuple(row[key] for key in keys) for row in table.as_json()]


def solutions_of(selection):
    table = solutions_table(selection, never_cancel)
    return columns(table, "level", "participants", "cells", "beats_par", "skips")


def test_files_tell_who_won_and_where_people_gave_up(inbox):
    three_players(inbox)
    found = selection_of(inbox)
    assert [(r.participant, r.level, r.outcome, r.seconds, r.cells) for r in found.rows] == [
        (1, "first", "solved", 20, 1),
        (1, "second", "solved", 10, 3),
        (2, "first", "solved", 10, 1),
        (2, "second", "abandoned", None, 1),
        (3, "first", "abandoned", None, 1),
    ]
    keys = "level", "wins", "gave_up", "par_cells", "boards", "beat_par", "skip_part"
    assert columns(levels_table(found), *keys) == [
        ("first", 2, 1, 3, 2, 1, 1),
        ("second", 1, 1, 3, 1, 0, 0),
    ]
    assert columns(phases_table(found.visits), "phase", "reached", "left_here")[1:] == [
        ("First", 3, 1),
        ("Second", 2, 1),
    ]
    assert solutions_of(found)[:2] == [
        ("first", 2, 1, "cells", "the bridge"),
        ("first", 1, 3, None, None),
    ]
    assert [own_cells(b) for b in grids.boards(found.rows[0].record)] == [{}, BROKEN, STRAIGHT]


def test_win_without_a_locked_module_skips_it(pack):
    found = selection_of(codes=(code("first", OWN_EMITTER),), levels=pack)
    assert solutions_of(found)[0][-1] == "the bridge; the locked green emitter at 2,0"
    assert (found.rows[0].group, found.rows[0].seconds) == ("codes", None)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (BROKEN, "Stalled"),
        (OWN_EMITTER, "The stock allows 0 emitters"),
        (STRAIGHT | {(0, 0): Cell(Module.POWER, "E")}, "Cell 0,0 is locked"),
        (STRAIGHT | {(9, 9): Cell(wires="N")}, "Cell 9,9 lies outside"),
    ],
)
def test_claimed_win_is_not_trusted(inbox, board, cause):
    found = selection_of(send(inbox / "a.results.json", "a", tried("second", board, best=board)))
    [row], [note] = found.rows, found.results.notes
    assert (row.outcome, row.stars, solutions_of(found)) == ("failed", None, [])
    assert note.startswith("a.results.json claims a win in second")
    assert cause in note
    assert all(b.locked_cells == LEVELS["second"].locked_cells for b in grids.boards(row.record))


def test_win_counts_though_it_is_older_than_the_attempts_or_unclaimed(inbox):
    levels = tried("first", BROKEN, best=DETOUR), replace(tried("second", BROKEN), board=STRAIGHT)
    found = selection_of(send(inbox / "a.results.json", "a", *levels))
    assert [(row.outcome, row.cells, row.stars) for row in found.rows] == [
        ("solved", 3, 3),
        ("solved", 1, 3),
    ]


def test_players_latest_file_counts_and_names_show_only_when_asked(inbox):
    send(inbox / "a.results.json", "p", tried("first", STRAIGHT), saved="2026-02", name="Żółw")
    send(inbox / "b.results.json", "p", tried("first", BROKEN), saved="2026-01")
    assert [(row.participant, row.outcome) for row in selection_of(inbox).rows] == [(1, "solved")]
    assert selection_of(inbox, shows_pseudonyms=True).rows[0].participant == "Żółw (p)"


def test_plays_of_a_changed_or_removed_level_count_only_if_they_still_win(pack, inbox):
    three_players(inbox)
    write_pack(pack.parent, {"first": puzzle_level(4)})
    found = selection_of(inbox)
    assert [(row.level, row.outcome) for row in found.rows] == [("first", "solved")] * 2
    assert [note.split(": ")[1] for note in found.results.notes] == [
        "2 with a board that still wins kept, and 1 left out.",
        "2 plays are left out.",
    ]


def test_levels_may_be_a_pack_its_folder_a_plain_folder_or_one_level(pack, tmp_path):
    file = send(tmp_path / "far" / "away" / "a.results.json", "a", tried("first", STRAIGHT))
    with pytest.raises(LevelError, match="'Game' is not found"):
        selection_of(file)
    for levels in pack, pack.parent, pack.parent / "first.grid.json":
        assert selection_of(file, levels=levels).rows[0].outcome == "solved"
    pack.unlink()
    assert selection_of(file, levels=pack.parent).rows[0].outcome == "solved"


def test_level_of_the_same_id_in_another_game_is_not_taken(inbox, tmp_path):
    file = send(inbox / "a.results.json", "a", tried("first", STRAIGHT), tried("second", STRAIGHT))
    other = write_pack(tmp_path / "other", LEVELS | {"second": puzzle_level(9)})
    other.unlink()
    assert [row.level for row in selection_of(file, levels=other.parent).rows] == ["first"]


@pytest.mark.parametrize("name", ["grid", "stream"])
def test_designers_own_solutions_of_a_bundled_pack_just_meet_par(name):
    levels = open_game(bundled.LEVELS / f"{name}.pack.json").levels
    codes = [
        write_code(Solution(id_, each.puzzle, own_cells(each.level)))
        for id_, each in levels.items()
        if each.par
    ]
    found = selection_of(codes=("\n".join(codes),))
    assert [row.stars for row in found.rows] == [3] * len(codes)
    assert {row[-2:] for row in solutions_of(found)} == {(None, None)}


def test_codes_are_read_from_a_mail():
    one, two = code("first", STRAIGHT), code("second", DETOUR)
    mail = f"Hello,\n> {one[:20]}\n> {one[20:]} is mine\nand '{two.upper()}' too. Bye"
    assert [each.cells for each in read_codes(mail)] == [STRAIGHT, DETOUR]
    with pytest.raises(LevelError, match="damaged"):
        read_codes(f"{one} {two[:-1]} bye")


def test_saved_message_with_a_code_in_a_sentence_is_read(pack, tmp_path):
    message = written(tmp_path / "mail.txt", f"Hi! Mine is {code('second', STRAIGHT)}. Bye")
    status, data = call_json("results", message, "--levels", pack)
    assert (status, len(data["solutions"])) == (0, 1)


def test_command_reads_files_and_codes_and_exports_them(pack, inbox, tmp_path):
    three_players(inbox)
    written(inbox / "codes.txt", f"\ufeff{code('second', STRAIGHT)}\r\n")
    arguments = "results", inbox, "--levels", pack, "--code", code("second", STRAIGHT)
    status, data = call_json(*arguments)
    assert (status, len(data["plays"]), len(data["solutions"])) == (0, 6, 4)
    assert "the bridge" in call(*arguments).stdout
    page, plots = tmp_path / "r.html", tmp_path / "plots"
    assert call(*arguments, "-o", page, "--plots", plots, "--pseudonyms").exit_code == 0
    assert "&lt;b&gt;Żółw" in page.read_text("utf-8")
    assert {file.stem for file in plots.iterdir()} == {"time", "drop-out", "outcomes", "scores"}
    assert call("results").exit_code == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-30], "syntax"),
        (lambda text: text + " " * 2**22, "too-large"),
        (lambda text: text.replace('"runs"', '"stars": 3, "runs"'), "stars"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version"),
    ],
)
def test_bad_file_is_refused_if_named_and_noted_in_a_folder(inbox, damage, cause):
    bad, *_ = three_players(inbox)
    written(bad, damage(bad.read_text("utf-8")))
    status, data = call_json("results", bad)
    assert status == 1
    assert cause in json.dumps(data["problems"])
    result = call("results", inbox)
    assert (result.exit_code, "3 plays by 2" in result.stdout) == (0, True)
    assert "a.results.json is left out" in result.stderr


def test_levels_that_cannot_be_read_are_blamed(inbox, tmp_path):
    file, *_ = three_players(inbox)
    for name, content in ("bad.pack.json", "{"), ("notes.txt", "words"):
        result = call("results", file, "--levels", written(tmp_path / name, content))
        assert (result.exit_code, name in result.stderr) == (1, True)

"""The events in ReverSim's database become plays."""

import json
import time

import pytest

from hre_studio import circuit
from hre_studio.results.tables.summaries import levels_table, phases_table
from hre_studio.study.lists.folder import BESIDE_THE_LIST
from tests.support.cases import CASES, needs_cases
from tests.support.circuits import element, level_of, wire
from tests.support.commands import call_json
from tests.support.results import alter, gate_level, selection_of

AND = gate_level()


def actions(row):
    return [move.action for move in row.record.moves if "pop-up" not in move.action]


def win(player, setting="11"):
    player.set_to(setting)
    player.wait(1)
    assert player.confirm()
    player.press("CONTINUE")


@needs_cases
def test_every_play_of_the_recorded_study_equals_the_truth():
    truth = json.loads((CASES / "results" / "truth.json").read_bytes())
    status, found = call_json("results", CASES / "results" / "reversim.db", "--all", "--pseudonyms")
    assert status == 0
    assert len(truth) == 38
    for play, true in zip(found["plays"], truth, strict=True):
        seconds = true["seconds"] and pytest.approx(true["seconds"], abs=1)
        assert {key: play[key] for key in true} == true | {"seconds": seconds}
    assert [play["level"] for play in found["plays"] if play["reloaded"]] == [
        "main/flat-battery.txt",
        "main/gatekeeper.txt",
    ]


def test_failed_qualification_is_no_win_and_its_last_confirm_is_wrong(study):
    player = study.join(AND, phase="Quali")
    player.confirm()
    player.simulate()
    player.wait(7)
    assert player.confirm()
    player.enter("IntroduceElements")
    player.click(2)  # The course logs clicks too.
    player.enter("Quali")
    player.show("a.txt", AND)
    win(player)
    failed, solved = study.read().rows
    assert (failed.outcome, failed.seconds, failed.wrong_confirms) == ("failed", 7, 2)
    assert actions(failed) == ["wrong", "go on", "wrong"]
    assert (solved.outcome, solved.play, solved.switch_clicks) == ("solved", 2, 2)


def test_time_out_with_the_right_switches_is_no_win_and_no_confirm(study):
    player = study.join(AND)
    player.set_to("11")
    player.wait(30)
    player.timer("countdown", "stop")
    player.confirm(by_user=False)
    player.press("CONTINUE")
    [row] = study.read().rows
    assert (row.outcome, row.seconds, row.confirm_clicks) == ("timed-out", 32, 0)


def test_time_out_before_the_level_appears_takes_no_time(study):
    player, study.levels["a.txt"] = study.join(), AND
    player.load("a.txt", AND)
    player.timer("countdown", "stop")
    player.wait(0.2)
    player.timer("level", "start")
    [row] = study.read().rows
    assert (row.outcome, row.seconds) == ("timed-out", 0)


def test_time_out_after_a_win_leaves_the_win(study):
    player = study.join(AND)
    player.set_to("11")
    player.confirm()
    player.wait(9)
    player.timer("countdown", "stop")
    [row] = study.read().rows
    assert (row.outcome, row.seconds) == ("solved", 2)


def test_level_that_never_appears_is_no_play_and_shifts_no_other(study):
    player = study.join(AND, "first.txt")
    player.press("SKIP")
    player.load("unseen.txt", AND)
    player.enter("Skill")
    study.levels["last"] = AND
    player.show("last", AND)
    rows = study.read().rows
    assert [(r.level, r.phase, r.outcome) for r in rows] == [
        ("first.txt", "Competition", "skipped"),
        ("last", "Skill", "abandoned"),
    ]
    assert rows[1].seconds is None


@pytest.mark.parametrize(
    ("level", "clicks", "seconds"),
    [(AND, (2, 3, 2), 8), (gate_level(first="true", second="true"), (2, 2), 0)],
)
def test_next_without_a_confirm_is_a_win_at_easy(study, level, clicks, seconds):
    player = study.join(level)
    for switch in clicks:
        player.wait(4)
        player.click(switch)
    player.press("CONTINUE")
    [row] = study.read().rows
    assert (row.outcome, row.seconds, row.switch_clicks) == ("solved", seconds, len(clicks))
    assert row.started_solved is (seconds == 0)


def test_next_from_a_level_that_was_never_right_is_no_win(study):
    study.join(AND).press("CONTINUE")
    assert [row.outcome for row in study.read().rows] == ["skipped"]


def test_reload_opens_a_closed_switch_that_has_no_power(study):
    in_series = level_of(
        element(0, "VCC", 100, 100),
        element(1, "Switch", 200, 100, "false"),
        element(2, "Switch", 300, 100, "false"),
        element(3, "LightBulb", 400, 50),
        *(wire(n, n + 1) for n in range(3)),
    )
    player = study.join(in_series)
    player.click(2)
    player.wait(60)
    player.reload()
    win(player)
    [row] = study.read().rows
    assert (row.level_file, row.reloaded, row.seconds, row.switch_clicks) == ("ok", True, 63, 3)
    assert row.record.moves[1][1:3] == ("reload", ("switch 2",))
    assert row.record.time_by_part() == {"switch 1": 1, "switch 2": 1}


def test_switch_that_feeds_no_objective_is_logged_as_open(study):
    loose = level_of(
        *circuit.dumps(AND).splitlines(), element(6, "Switch", 200, 100, "true"), wire(0, 6)
    )
    win(study.join(loose), "111")
    alter(study.write(), """UPDATE level_state SET s_switch = json_set(s_switch, '$."6"', 0)""")
    [row] = selection_of(study.path).rows
    assert (row.level_file, row.start) == ("ok", "001")


def test_simulate_opens_and_closes_the_power_view(study):
    player = study.join(AND)
    for act in (player.simulate, player.simulate, player.confirm, player.simulate, player.simulate):
        act()
    [row] = study.read().rows
    assert actions(row) == ["simulate", "go on", "wrong", "go on", "simulate"]
    assert row.simulations == 2


def test_skill_test_moves_a_participant_to_another_group(study):
    player = study.join(AND, group="all", phase="Skill")
    win(player)
    player.log("group_assignment", "expert")
    player.row[1] = "expert"
    player.enter("Competition")
    player.show("a.txt", AND)
    selection = study.read()
    assert [row.group for row in selection.rows] == ["all", "expert"]
    assert phases_table(selection.visits).rows == [
        ("all", "Arrived", 1, 1, 0),
        ("all", "Skill", 1, 1, 0),
        ("expert", "Arrived", 1, 1, 0),
        ("expert", "Competition", 1, 1, 1),
    ]


def test_participant_without_logging_has_phases_but_no_plays(study):
    study.join(AND).enter("FinalScene")
    alter(study.write(), "DELETE FROM event")
    selection = selection_of(study.path)
    assert not selection.rows
    assert selection.visits[0][2:4] == (("Competition", "FinalScene"), False)


def test_play_that_goes_on_counts_in_no_rate(study):
    win(study.join(AND))
    study.join(AND).row[4] = round(time.time() * 1000)
    selection = study.read()
    assert [(row.outcome, row.still_playing) for row in selection.rows] == [
        ("solved", False),
        ("abandoned", True),
    ]
    [level] = levels_table(selection).as_json()
    assert (level["plays"], level["win_rate"]) == (1, 1)
    assert [visit.has_left for visit in selection.visits] == [True, False]


def test_participants_whose_events_interleave_keep_their_own_clocks(study):
    early, late = study.join(AND), study.join(AND)
    for player, pause in ((early, 3), (late, 5)) * 2:
        player.wait(pause)
        player.click(2 if not player.closed else 3)
    late.confirm()
    early.confirm()
    alter(study.write(), "UPDATE event SET timeServer = '2001-01-01 00:00:00.000000'")
    assert [row.seconds for row in selection_of(study.path).rows] == [6, 10]


def test_older_schema_has_no_positions(study):
    player = study.join(AND, "b.txt")
    player.show("a.txt", AND)
    alter(
        study.write(),
        "ALTER TABLE level DROP COLUMN levelPosition",
        "UPDATE alembic_version SET version_num = '1743941273'",
    )
    assert [row.level for row in selection_of(study.path).rows] == ["b.txt", "a.txt"]


def test_deleted_level_row_gives_no_play_the_name_of_another(study):
    player = study.join(AND, "b.txt")
    study.levels["a.txt"] = other = gate_level("OrGate")
    player.show("a.txt", other)
    player.click(2)
    alter(study.write(), "DELETE FROM level WHERE fileName = 'b.txt'")
    assert [(r.level, r.min_flips) for r in selection_of(study.path).rows] == [("b", 2), ("a", 1)]


def test_asset_path_moves_the_levels(study):
    win(study.join(AND))
    study.write()
    (study.folder / "conf" / "assets").rename(study.folder / "elsewhere")
    (study.folder / "conf" / "gameConfig.json").write_text('{"assetPath": "elsewhere"}')
    assert selection_of(study.path).rows[0].start == "00"


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (None, "missing"),
        (b"\xff\xfe\xa7", "unreadable"),
        (gate_level("OrGate"), "changed"),
        (gate_level(first="true"), "changed"),
        (gate_level("CovertGate", "or", "and"), "changed"),
    ],
)
def test_level_that_does_not_fit_is_marked_in_all_its_plays(study, now, fault):
    study.join(AND)  # With no click, this play would fit any level.
    win(study.join(AND))
    study.join(AND)
    study.write()
    file = study.folder / "conf" / BESIDE_THE_LIST / "a.txt"
    file.unlink()
    if now:
        file.write_bytes(now if isinstance(now, bytes) else circuit.dumps(now).encode())
    selection = selection_of(study.path)
    assert {(row.level_file, row.start, row.record.level) for row in selection.rows} == {
        (fault, None, "")
    }
    assert [(row.outcome, row.min_flips) for row in selection.rows] == [
        ("abandoned", None),
        ("solved", 2),
        ("abandoned", None),
    ]
    [note] = selection.results.notes
    assert note.startswith("a.txt")
    assert "3 plays" in note


def test_level_that_was_changed_during_the_study_counts_from_when_that_shows(study):
    win(study.join(gate_level("OrGate")), "10")
    study.join(AND)
    win(study.join(AND))
    study.join(AND)
    selection = study.read()
    assert [row.level_file for row in selection.rows] == ["changed", "changed", "ok", "ok"]
    labels = [row[0] for row in levels_table(selection).rows]
    assert labels == ["a.txt (changed)", "a.txt (version 2)"]


def test_debug_play_of_an_earlier_version_casts_no_doubt(study):
    win(study.join(gate_level("OrGate"), debug=True), "10")
    study.join(AND)
    assert [(row.participant, row.level_file) for row in study.read().rows] == [(2, "ok")]


def test_level_name_cannot_lead_out_of_the_study(study):
    study.join().show("../../../../a.txt", AND)
    circuit.save(AND, study.folder / "a.txt")
    assert [row.level_file for row in study.read().rows] == ["missing"]


def test_copies_of_one_database_count_each_participant_once_at_their_furthest(study):
    player = study.join(AND)
    study.write().rename(study.path.with_name("backup.db"))
    win(player)
    study.write()
    (study.path.parent / "Thumbs.db").write_bytes(b"\xd0\xcf")
    assert [row.outcome for row in selection_of(study.folder).rows] == ["solved"]

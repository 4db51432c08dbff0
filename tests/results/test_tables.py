"""Marks, summaries, intervals and the findings on a circuit."""

from math import comb

import pytest

from hre_studio import circuit
from hre_studio.core.bundled import LEVELS
from hre_studio.results.levels import twins
from hre_studio.results.plays import PLAY_COLUMNS, PlayRow
from hre_studio.results.record import Move, Play
from hre_studio.results.selection import PlayFilter
from hre_studio.results.tables.events import event_rows
from hre_studio.results.tables.intervals import median_interval, wilson_interval
from hre_studio.results.tables.mistakes import mistakes
from hre_studio.results.tables.summaries import levels_table
from tests.support.results import gate_level, selection_of

AND, LOOKS_LIKE_OR = gate_level(), gate_level("CovertGate", "or", "and")


def confirm(player, *settings, pause=20):
    for setting in settings:
        player.set_to(setting, 0)
        player.wait(pause)
        player.confirm()


def test_each_value_of_a_play_is_described():
    assert [column.key for column in PLAY_COLUMNS] == list(PlayRow._fields[:-1])


def test_pause_before_a_move_counts_for_its_parts_whatever_is_drawn_meanwhile():
    moves = Move(4, "edit", ("a", "b")), Move(5, "run"), Move(7, "draw"), Move(8, "edit", ("b",))
    assert list(Play("x", "", moves=moves).time_by_part().items()) == [("b", 5), ("a", 2)]


@pytest.mark.parametrize(
    ("settings", "pause", "is_marked"),
    [
        (("00", "01", "10", "11"), 9.9, True),
        (("00", "01", "10", "11"), 10, False),
        (("00", "01", "00", "01"), 1, False),
    ],
)
def test_brute_force_is_three_different_tries_in_haste(study, settings, pause, is_marked):
    confirm(study.join(AND), *settings, pause=pause)
    assert study.read().rows[0].brute_force is is_marked


@pytest.mark.parametrize(
    ("clicks", "is_marked"), [("343534", True), ("34353", False), ("3" * 9, False)]
)
def test_brute_force_is_also_going_through_most_settings(study, clicks, is_marked):
    player = study.join(level := circuit.load(LEVELS / "circuit" / "06-flat-battery.txt"))
    for digit in clicks:
        player.click(level.switches[int(digit) - 3])
    assert study.read().rows[0].brute_force is is_marked


def test_level_is_summed_up_beside_its_design(study):
    for pause in range(1, 8):
        confirm(study.join(AND, group="a"), "11", pause=pause)
    confirm(study.join(AND, group="b"), "10", "01", "11", pause=100)
    confirm(quitter := study.join(AND, group="b"), "00", pause=1000)
    quitter.press("SKIP")
    selection = study.read()
    [row] = levels_table(selection).as_json()
    expected = {
        "plays": 9,
        "wins": 8,
        "win_rate": 8 / 9,
        "wrong_confirms": 3,
        "median_wrong": 0,
        "median_seconds": 4.5,
        "median_seconds_low": 1,
        "median_seconds_high": 300,
        "median_clicks": 2,
        "median_min_flips": 2,
        "median_extra_clicks": 0,
        "designed_gates": 1,
        "designed_solutions": 1,
        "designed_blind_guess": 0.25,
    }
    assert {key: row[key] for key in expected} == expected
    split = levels_table(selection, splits_groups=True).as_json()
    assert [(row["group"], row["wins"], row["plays"]) for row in split] == [
        ("a", 7, 7),
        ("b", 1, 2),
    ]


def test_wilson_interval_has_newcombes_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


@pytest.mark.parametrize("count", [*range(40), 100, 3000])
def test_interval_of_the_median_is_the_narrowest_that_covers_95_percent(count):
    low, high = median_interval(range(count))
    inside = 2**count - 2 * sum(comb(count, k) for k in range(0 if low is None else low + 1))
    assert inside / 2**count >= 0.95
    assert (inside - 2 * comb(count, 0 if low is None else low + 1)) / 2**count < 0.95
    assert (low is None and count < 6) or low + high == count - 1


def test_first_clicks_wrong_settings_and_deception(study):
    confirm(study.join(LOOKS_LIKE_OR), "10", "10", "11")
    confirm(study.join(LOOKS_LIKE_OR), "00", "10", "01")
    confirm(study.join(LOOKS_LIKE_OR), "01", "11")
    selection = study.read()
    found = mistakes(selection.results.levels["a.txt", 1].circuit, selection.rows)
    assert found.switches.rows == [(2, 2, 2 / 3, 4), (3, 1, 1 / 3, 3)]
    assert found.wrong_settings.rows == [
        ("10", 3, 2, True),
        ("01", 2, 2, True),
        ("00", 1, 1, False),
    ]
    [gate] = found.covert_gates.as_json()
    assert (gate["gate"], gate["share"], gate["chance"]) == ("4", 5 / 6, 2 / 3)
    assert [row.deceived_confirms for row in selection.rows] == [2, 2, 1]


def test_believed_dummy_wire_counts(study):
    level = circuit.loads(
        circuit.dumps(gate_level("CovertGate", "or", "identity")).replace(
            "connection§2§4", "effectiveCovertGateConnection§2§4"
        )
    )
    confirm(study.join(level), "00", "01")
    assert study.read().rows[0].deceived_confirms == 1


def test_events_carry_the_setting(study):
    player = study.join(AND)
    player.press("PEN_BLUE")
    player.log("draw", "pen")
    confirm(player, "11", pause=2.5)
    selection = study.read()
    assert [row[5:] for row in event_rows(selection)] == [
        (0, 0, "start", "", "2=0 3=0", False),
        (1, 0, "tool", "blue", "2=0 3=0", False),
        (2, 0, "draw", "", "2=0 3=0", False),
        (3, 0, "click", "switch 2", "2=1 3=0", False),
        (4, 0, "click", "switch 3", "2=1 3=1", True),
        (5, 2.5, "solved", "", "2=1 3=1", True),
        (6, 2.5, "pop-up", "feedback", "2=1 3=1", True),
    ]


def test_twins_are_known_by_their_name_or_their_circuit(study):
    levels = {
        "a.txt": AND,
        "b.txt": LOOKS_LIKE_OR,
        "c.txt": gate_level("OrGate"),
        "c-covert.txt": circuit.load(LEVELS / "circuit" / "22-dummy-wire.txt"),
        "d.txt": circuit.load(LEVELS / "circuit" / "06-flat-battery.txt"),
    }
    for name, level in levels.items():
        study.join(level, name)
    found = [[name for name, _ in family] for family in twins(study.read().results.levels)]
    assert found == [["a.txt", "b.txt"], ["c.txt", "c-covert.txt"]]


def test_filter_narrows_plays_and_visits(example_database):
    everything = selection_of(example_database)
    kept = everything.narrowed(PlayFilter("covert", outcome="solved", without=("reloaded",)))
    expected = [r for r in everything.rows if r[2] == "covert" and r.outcome == "solved"]
    assert 0 < len(kept.rows) < len(expected)
    assert kept.rows == [row for row in expected if not row.reloaded]
    assert {visit.group for visit in kept.visits} == {"covert"}
    assert str(kept.filter) == "group covert, outcome solved, not reloaded"

from collections import Counter

import pytest

from hre_studio.circuit.play import Difficulty, Game, Phase, Rules, roll, text_for
from hre_studio.circuit.records import Element
from tests.support.circuits import element, level_of


def game_of(time=0, **rules):
    return Game(Rules(**rules), time, frozenset())


def test_roll_is_fair_repeats_by_seed_and_leaves_fixed_switches():
    states = "random", "random", "true", "false"
    level = level_of(*(element(n, "Switch", 100 * n, 100, s) for n, s in enumerate(states)))
    rolls = Counter(roll(level, seed) for seed in range(2000))
    assert set(rolls) == {frozenset({2, *more}) for more in ((), (0,), (1,), (0, 1))}
    assert all(440 < count < 560 for count in rolls.values())
    assert roll(level, 7) == roll(level, 7)


def test_nth_wrong_confirm_costs_ten_n_and_the_score_stops_at_zero():
    game, scores = game_of(difficulty=Difficulty.HARD).click(1), []
    for _ in range(5):
        assert game.may_skip(0) == (game.score == 0)
        game = game.confirm(False, 0)
        scores.append(game.score)
    assert scores == [90, 70, 40, 0, 0]


@pytest.mark.parametrize(
    ("difficulty", "working", "after_wrong", "is_locked"),
    [
        ("easy", (True, True), (True, True), False),
        ("medium", (False, False), (True, True), True),
        ("advanced", (False, False), (False, True), True),
        ("hard", (False, False), (False, False), False),
    ],
)
def test_what_each_difficulty_shows(difficulty, working, after_wrong, is_locked):
    game = game_of(difficulty=difficulty)
    wrong, right = game.confirm(False, 0), game.confirm(True, 0)
    shown = [(g.shows_wires, g.shows_objectives) for g in (game, wrong, right)]
    assert shown == [working, after_wrong, (True, True)]
    assert (wrong.click(1) is wrong) == is_locked
    assert right.click(1) is right


def test_switches_stay_locked_until_the_cooldown_has_passed_and_the_view_is_ended():
    game = game_of().confirm(False, 10)
    assert game.end_review(11.9) is game is game.confirm(True, 20)
    assert game.end_review(12).click(1).closed == {1}


def test_cooldown_of_the_published_study():
    rules = Rules(cooldown=5, multiplier=2, longest_cooldown=45)
    assert [rules.cooldown_after(n) for n in (1, 2, 3, 4, 5, 5000)] == [5, 10, 20, 40, 45, 45]


def test_simulate_costs_ten_and_only_medium_offers_it():
    game = game_of(offers_simulate=True).simulate()
    assert (game.score, game.shows_wires, game.end_review(0).phase) == (90, True, Phase.WORKING)
    for other in (game_of(), game_of(offers_simulate=True, difficulty="hard")):
        assert other.simulate() is other


def test_skip_comes_after_the_time_and_play_goes_on():
    game = game_of(time=60)
    assert game.skip(59) is game
    assert game.skip(60).phase == Phase.SKIPPED
    assert game.confirm(True, 999).phase == Phase.SOLVED
    assert not game_of(time=0).may_skip(10**6)


@pytest.mark.parametrize(
    ("language", "shown"),
    [("DE", ("Hallo",)), ("EN", (" Hi",)), ("FR", ("x", "EN: Hi", "DE:Hallo: du"))],
)
def test_text_is_the_line_of_the_language_up_to_its_next_colon(language, shown):
    assert (
        text_for(Element(0, "TextBox", 0, 0, 0, ("x", "EN: Hi", "DE:Hallo: du")), language) == shown
    )

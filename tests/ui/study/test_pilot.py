"""F6 on a study, and the player's window on one."""

import pytest
from PySide6.QtWidgets import QLabel, QLineEdit, QSpinBox

from hre_studio import circuit
from hre_studio.circuit.simulation.play import Phase
from hre_studio.core.problems import Refusal
from hre_studio.results.sources.pilot import own_attempt_files, read_pilot
from hre_studio.study.config import storage
from hre_studio.study.editing import settings
from hre_studio.study.templates import EXAMPLE
from hre_studio.ui.study.pilot.editors import GO_ON, REPEAT
from tests.study.samples import changed
from tests.study.session.samples import QUALIFYING, with_rules
from tests.support.player import Player
from tests.support.window import press_button, type_into, wait_until


def opened(studio, study=None, **rules):
    study = study or storage.load(EXAMPLE)
    for key, value in rules.items():
        study = settings.set_rule(study, "plain", key, value)
    storage.save_copy(study, folder := studio.folder / "conf")
    studio.workbench.opener.open(folder)
    studio.settle()
    return folder


def pilot_of(driver):
    return driver.tab.session


def screen(driver):
    return pilot_of(driver).session.screen.name.rpartition("/")[2].removesuffix(".txt")


def choose(driver, box, text):
    driver.click_on(combo := getattr(pilot_of(driver).bar, box))
    driver.pick(combo, text)


def go_on(driver):
    driver.click_on(driver.editor.header.buttons[GO_ON])


def set_switches(driver):
    level, analysis = driver.level, circuit.solve(driver.level)
    for id_, digit in zip(analysis.switches, analysis.solutions[0], strict=True):
        if (id_ in driver.editor.game.closed) != (digit == "1"):
            driver.click((level.elements[id_].x, level.elements[id_].y))


def play_to_the_end(driver):
    seen = []
    while not (session := pilot_of(driver).session).is_over:
        seen.append(screen(driver))
        if session.screen.type == "level":
            set_switches(driver)
            driver.key("Ctrl+Return")
        driver.key("Shift+Return")
    return seen


def test_whole_study_is_piloted_with_a_retry_and_its_results_are_shown(studio):
    folder = opened(studio, wrongSolutionCooldown=0)
    studio.key("F6")
    choose(studio, "group", "camouflaged")
    assert "Example study" in studio.editor.card.html
    for _ in range(3):
        go_on(studio)
    studio.key("Ctrl+Return", "Shift+Return", "Ctrl+Return")
    assert (screen(studio), studio.editor.game.phase) == ("all-or-nothing", Phase.FAILED)
    assert "restart" not in studio.editor.commands()
    go_on(studio)
    seen = play_to_the_end(studio)
    assert seen[:6] == [
        *("IntroduceElements", "qualification", "all-or-nothing", "mind-the-sign"),
        *("instructions", "camouflage"),
    ]
    assert sorted(seen[6:]) == [f"low-0{n}-camouflaged" for n in (1, 2, 3)]
    assert screen(studio) == "FinalScene"
    studio.key("F6")
    assert (studio.tab.mode, studio.tab.session) == ("design", None)

    plays = read_pilot(own_attempt_files(studio.home, folder), folder, lambda: None).plays
    assert [(p.phase, p.outcome) for p in plays] == [
        *(("Quali", "failed"), ("Quali", "solved"), ("Quali", "solved")),
        *[("Competition", "solved")] * 3,
    ]
    assert len({(p.participant, p.group) for p in plays}) == 1
    assert plays[0].group == "camouflaged"
    studio.choose("Run", "Show Results of Playtests")
    labels = studio.tab.findChildren(QLabel)
    wait_until(lambda: any("6 plays" in getattr(x, "full_text", x.text()) for x in labels))


def test_slide_follows_the_language_and_its_own_buttons_work(studio):
    opened(studio, QUALIFYING)
    studio.key("F6")
    choose(studio, "phase", pilot_of(studio).session.group.phases[1].label)
    studio.click(studio.editor.buttons()[REPEAT].centre)
    wait_until(lambda: screen(studio) == "IntroduceElements")
    go_on(studio)
    choose(studio, "language", "DE")
    assert "Weiter" in studio.layer("page")
    studio.click(studio.editor.buttons()[GO_ON].centre)
    wait_until(lambda: screen(studio) == "z")


def test_fast_clock_runs_out_a_limit_and_a_pause(studio):
    pause = with_rules(pause={"after": 0.1, "duration": 600, "startEvent": "Competition"})
    folder = opened(studio, changed({**pause, "groups.a.Competition.timeLimit": 500}, QUALIFYING))
    studio.key("F6")
    choose(studio, "phase", pilot_of(studio).session.group.phases[2].label)
    pilot = pilot_of(studio)
    began = pilot.clock()
    wait_until(lambda: pilot.clock() > began + 0.1)
    go_on(studio)
    assert screen(studio) == "pause"
    assert not studio.editor.header.buttons[GO_ON].isEnabled()
    choose(studio, "speed", "600 \u00d7")
    wait_until(lambda: GO_ON in studio.editor.commands())
    go_on(studio)
    wait_until(lambda: studio.editor.game.is_over)
    go_on(studio)
    assert screen(studio) == "FinalScene"
    [play] = read_pilot(own_attempt_files(studio.home, folder), folder, lambda: None).plays
    assert (play.outcome, play.seconds < 400) == ("timed-out", True)


def test_new_session_takes_a_seed_and_a_player(studio):
    def fill_in(dialog):
        type_into(dialog.findChild(QLineEdit), "P1")
        dialog.findChild(QSpinBox).setValue(7)
        press_button(dialog, "OK")

    opened(studio)
    studio.key("F6")
    with studio.answering(fill_in):
        studio.click_on(pilot_of(studio).bar.again)
    assert (pilot_of(studio).player, pilot_of(studio).session.seed) == ("P1", 7)


def test_study_without_a_group_says_so(studio):
    opened(studio, changed({"groups": {}}))
    studio.key("F6")
    assert (studio.tab.mode, studio.editor.message) == ("design", "The study has no group.")


def test_players_window_repeats_a_seed_and_hides_the_designers_controls(studio):
    config, orders = opened(studio) / "gameConfig.json", []
    for player in ("", "P1"):
        window = Player.of(studio, config, group="plain", seed=5, language="DE", player=player)
        assert "Beispielstudie" in window.editor.card.html
        assert pilot_of(window).bar.group.isVisible() == (not player)
        assert not window.window.picker.isVisible()
        orders.append(play_to_the_end(window))
        window.window.close()
    assert orders[0] == orders[1]
    assert sorted(orders[0][-3:]) == ["low-01", "low-02", "low-03"]
    with pytest.raises(Refusal, match="Did you mean plain"):
        Player.of(studio, config, group="plian")


def test_welcome_page_offers_the_example(studio):
    studio.click_on(studio.window.welcome.buttons["example-study"])
    assert (studio.level, studio.codes) == (storage.load(EXAMPLE), [])
    assert (studio.tab.document.name, studio.tab.document.path) == ("Example study", None)

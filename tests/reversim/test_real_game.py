"""What the studio makes, and what passes its check, runs in the real ReverSim."""

import sqlite3
from contextlib import closing

import pytest

from hre_studio import circuit
from hre_studio.circuit.model import screen
from hre_studio.study.lists.checks import review
from hre_studio.study.lists.folder import BESIDE_THE_LIST
from hre_studio.study.lists.level_list import LevelList, PoolKey
from tests.study.lists.samples import level, pool, text_of
from tests.support.circuits import element, level_of, wire
from tests.support.commands import call, written
from tests.support.reversim import needs_reversim, participant, serving, write_config

pytestmark = needs_reversim
CLASSES = "low", "medium", "high", "camouflaged", "covert"
SLIDE = "§Label:myStart\n§X-POSITION:500\n§Y-POSITION:300\n§EN:Here we go\n"


def play_through(study, instance):
    """Wins each level by the studio's solution. Returns the names shown, and the failures."""
    shown, entry = [], None
    with serving(study, instance) as address, participant(address) as player:
        player.accept_intro()
        while entry := player.wait_for_entry(after=entry):
            type_, name = entry
            shown.append(name)
            player.photograph(name)
            if type_ == "level":
                played = circuit.load(study / BESIDE_THE_LIST / name)
                solution = circuit.solve(played).solutions[0]
                player.win(
                    {id_: bit == "1" for id_, bit in zip(played.switches, solution, strict=True)}
                )
                player.leave_level()
            else:
                player.click("Continue")
        return shown, player.failures


def wins_recorded(instance):
    with closing(sqlite3.connect(instance / "statistics" / "reversim.db")) as database:
        query = "SELECT fileName FROM level WHERE type = 'level' AND solved ORDER BY levelPosition"
        return [name for (name,) in database.execute(query)]


def test_generated_pool_in_a_list_made_in_the_window_is_played_to_the_end(studio, tmp_path):
    study, levels = studio.folder, studio.folder / BESIDE_THE_LIST
    for class_ in CLASSES:
        assert (
            call("generate", "--class", class_, "--count", 1, "--seed", 1, "-o", levels).exit_code
            == 0
        )
    files = sorted(levels.glob("*.txt"))
    slide = written(study / "assets/levels/infoPanel/start.txt", SLIDE)

    studio.command("blank level list")
    with studio.answering(study / "levelList.json"):
        studio.key("Ctrl+S")
    for name, command, chosen in (
        ("start", "Add Slide…", [slide]),
        ("tasks", "Add Levels…", files),
    ):
        studio.choose("List", "Add Pool")
        studio.set_field("Name", name)
        for file in chosen:
            with studio.answering(file):
                studio.choose("List", command)
    tree = studio.editor.surface
    studio.click_item(tree, tree.indexFromItem(tree.rows[PoolKey(1)]))
    studio.click_on(studio.field("Shuffle"))
    studio.key("Ctrl+S")
    assert (studio.codes, call("check", study / "levelList.json").exit_code) == ([], 0)

    write_config(study, ["start", "tasks"])
    (first, *played), failures = play_through(study, tmp_path / "instance")
    assert (first, failures) == ("start.txt", [])
    assert sorted(played) == [file.name for file in files]
    assert len(played) == len(CLASSES)
    assert wins_recorded(tmp_path / "instance") == played
    for file in files:
        for part in circuit.load(file).elements.values():
            assert not screen.covering(screen.box_around(part.x, part.y)), (file.name, part)


def study_with(study, names, text):
    parts = (
        element(n, *part)
        for n, part in enumerate(
            (("VCC", 200, 300), ("Switch", 400, 300, "false"), ("LightBulb", 600, 300))
        )
    )
    lamp = circuit.dumps(level_of(*parts, wire(0, 1), wire(1, 2)))
    for name in names:
        written(study / BESIDE_THE_LIST / name, lamp)
    write_config(study, ["p"])
    return written(study / "levelList.json", text)


def grouped(names, groups):
    entries = ([level(name, group=group) for group in groups] for name in "ab")
    return text_of(p=pool(*entries, amount=list(names)))


FAULTY = {
    "bom": ("ab", "\ufeff" + text_of(p=pool(*"ab"))),
    "spare variant": ("ab", grouped("xy", "xyz")),
    "repeated name": ("ab", grouped("xx", "x")),
    **{
        name: ((name, "100% für (1).txt"), text_of(p=pool(name, "100% für (1).txt")))
        for name in ("a#1.txt", "a%41.txt", "a.txt.txt")
    },
}


@pytest.mark.parametrize("fault", FAULTY)
def test_game_fails_on_a_list_with_errors_and_plays_it_once_it_is_mended(fault, tmp_path):
    study = tmp_path / "study"
    path = study_with(study, *FAULTY[fault])
    assert call("check", path).exit_code == 1
    shown, failures = play_through(study, tmp_path / "before")
    assert (shown, bool(failures)) == ([], True)

    problem, *_ = review(LevelList.load(path), study / BESIDE_THE_LIST).problems
    path.write_bytes(problem.quick_fix.apply(LevelList.load(path)).to_bytes())
    assert call("check", path).exit_code == 0
    shown, failures = play_through(study, tmp_path / "after")
    assert (len(shown), failures, wins_recorded(tmp_path / "after")) == (2, [], shown)

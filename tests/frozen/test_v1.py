"""Every later release must open what the first has stored. Never change `v1/` to pass these."""

import json
import shutil

import pytest

from hre_studio import circuit, grid
from hre_studio.circuit.model.records import Element, Link
from hre_studio.grid.editing.player_rules import own_cells
from hre_studio.grid.model.level import Cell, Toggle
from hre_studio.study.lists.level_list import LevelList
from hre_studio.ui.grid.view.geometry import middle
from tests.frozen.thawing import V1, thaw
from tests.support.window import press_button

STORED = sorted(path for path in V1.glob("home/**/*") if path.is_file())
CROSSING = Cell("bridge", "NESW", toggle=Toggle("blue", False))


@pytest.fixture
def restarted(launch, tmp_path):
    """With the stored tabs, and nothing to recover."""
    thaw(tmp_path)
    shutil.rmtree(tmp_path / "home" / "recovery")
    studio = launch()
    studio.workbench.start()
    studio.settle()
    return studio


def show(studio, name):
    studio.workbench.opener.open(studio.folder / name)
    studio.settle()
    return studio.tab


def test_each_of_the_studios_own_files_names_its_format_and_version():
    records = [json.loads(path.read_bytes()) for path in (*STORED, V1 / "levels/board.grid.json")]
    formats = "settings", "stamp", "progress", "attempt", "recovery", "grid"
    assert {(r["format"], r["version"]) for r in records} == {(f"hre-{f}", 1) for f in formats}
    assert len(records) == 11


def test_circuit_level():
    level = circuit.load(V1 / "levels" / "circuit.txt")
    assert level.time == 90
    assert list(level.placed.values()) == [
        Element(0, "VCC", 2, 100, 100, ()),
        Element(1, "GND", 2, 100, 300, ()),
        Element(2, "Switch", 2, 200, 100, ("false",)),
        Element(3, "Switch", 2, 200, 300, ("random",)),
        Element(4, "Splitter", 0, 300, 100, ()),
        Element(5, "CovertGate", 2, 450, 200, ("and", "identity")),
        Element(6, "Inverter", 2, 450, 50, ()),
        Element(7, "LightBulb", 1, 700, 150, ()),
        Element(8, "DangerSign", 1, 900, 50, ()),
        Element(9, "TextBox", 0, 600, 500.5, ("EN:Light it", "DE:Tür 门")),
        Element(10, "AndGate", 2, 300, 600, ()),
        Element(11, "OrGate", 2, 900, 600, ()),
        Element(12, "Image", 0, 1100, 400, ("logo.png",)),
    ]
    wires = [line.record for line in level.lines[14:]]
    pairs = (0, 2), (1, 3), (2, 4), (4, 6), (4, 5), (3, 5), (5, 7), (6, 8)
    assert [link for wire in wires for link in wire.links] == [Link(*pair) for pair in pairs]
    assert [(wire.source, wire.targets) for wire in wires if wire.effective] == [(4, (5,))]


def test_grid_level():
    level = grid.load(V1 / "levels" / "board.grid.json")
    assert (level.title, level.hint) == ("Żółw 龟", "Go straight.")
    assert (level.width, level.height, level.repetitions) == (6, 5, 3)
    assert (list(level.lines), level.stock, level.invalid_entries) == (
        [("green",)],
        {"toggle": 1},
        (),
    )
    assert level.cells == {
        (0, 0): Cell("power", "E", locked=True),
        (3, 0): Cell("emitter", "W", "green", locked=True),
        (0, 2): Cell("receiver", "E", "blue"),
        (1, 2): Cell("and", "NEW", outputs="E", rotator="red"),
        (2, 2): Cell("or", "EW", outputs="E"),
        (3, 2): CROSSING,
    }


def test_level_list():
    pools = LevelList.load(V1 / "levels" / "levelList.json").pools
    options = [(pool.name, pool.amount, pool.flag("shuffle"), pool.eliminate) for pool in pools]
    assert options == [("pool", "all", False, True), ("pool_2", ("a",), False, True)]
    leaves = [(leaf.name, leaf.type, leaf.group) for pool in pools for leaf in pool.leaves()]
    assert leaves == [("circuit.txt", "level", ""), ("circuit.txt", "level", "a")]


def test_settings(restarted):
    studio, window, folder = restarted, restarted.window, restarted.folder.resolve()
    names = ["circuit.txt", "board.grid.json", "levelList.json"]
    assert [tab.document.name for tab in studio.workbench.workspace.tabs] == [
        *names,
        "01-first-light",
    ]
    assert studio.tab.document.name == "01-first-light"
    assert studio.editor.view.camera == pytest.approx((1.25, 400, 300), abs=1)
    assert (
        studio.services.look.theme.name,
        studio.services.preferences.animates,
    ) == (
        "light",
        False,
    )
    assert studio.services.recent == [folder / name for name in reversed(names)]
    assert window.commands["save-all"].shortcut().toString() == "Ctrl+Alt+J"
    assert (studio.docks["toolbox"].isHidden(), studio.docks.levels.folder) == (True, folder)
    assert studio.services.settings.get("solver_seconds", 10) == 25
    assert show(studio, "levelList.json").editor.check_options == folder

    def look(dialog):
        assert (dialog.colours.currentData(), dialog.scale.value()) == ("black-on-white", 1.5)
        press_button(dialog, "Cancel")

    show(studio, "circuit.txt")
    with studio.answering(look):
        studio.key("Ctrl+E")
    studio.key("F6")
    assert studio.editor.game.rules.language == "DE"


def test_stamps(restarted):
    def stamp(command, label, point):
        restarted.workbench.run_command(command)
        [tool] = (tool for tool in restarted.editor.tools() if tool.stamp)
        assert tool.label == label
        restarted.editor.take_tool(tool.id)
        restarted.settle()
        restarted.click(point)
        return restarted.level

    [gate] = stamp("new-circuit", "Covert & more", (400, 300)).elements.values()
    assert (gate.type, gate.fields) == ("CovertGate", ("and", "identity"))
    assert stamp("new-grid", "Crossing", middle((2, 2))).cells == {(2, 2): CROSSING}


def test_progress(restarted):
    records = restarted.services.records
    won = records.progress(show(restarted, "circuit.txt").key)
    assert (won.best, won.rank) == ("score 100, 1 click", (-100, 1))
    assert records.progress(show(restarted, "board.grid.json").key).rank == (2, 5)
    restarted.key("F6")
    assert own_cells(restarted.level) == dict.fromkeys([(1, 0), (2, 0)], Cell("wire", "EW"))
    assert restarted.editor.screen.best.text() == "Your best: 2 cells, 5 ticks"
    assert restarted.editor.progress.result("board").best == own_cells(restarted.level)


@pytest.mark.parametrize(
    ("name", "facts", "first_move"),
    [
        (
            "circuit.txt",
            {"difficulty": "medium", "seed": 1, "closed_at_start": "3"}
            | {"clicks": 1, "confirms": 1, "score": 100},
            ("click", ("switch 2",)),
        ),
        (
            "board.grid.json",
            {"cells": 2, "ticks": 5, "hints": 0},
            ("edit", ("cell 1,0", "cell 2,0")),
        ),
    ],
)
def test_attempts(restarted, name, facts, first_move):
    tab = show(restarted, name)
    [attempt] = restarted.services.records.read_attempts(tab.key)
    assert (attempt.name, attempt.outcome, attempt.facts) == (name, "solved", facts)
    assert [(move.action, move.parts) for move in attempt.moves] == [first_move, ("solved", ())]
    assert 0 < attempt.moves[0].seconds < attempt.moves[1].seconds == attempt.seconds
    replay = tab.kind.replay(attempt)
    assert replay.layers_at(0) != replay.layers_at(1) == replay.layers_at(2)


def test_recovery_copies(launch, tmp_path):
    thaw(tmp_path)
    studio = launch()
    with studio.answering("Recover"):
        studio.workbench.start()
    tabs = studio.workbench.workspace.tabs
    unsaved = {tab.document.name: tab.document for tab in tabs if tab.document.is_modified}
    untitled = unsaved.pop("Untitled 1")
    assert (untitled.path, untitled.level.title, untitled.level.cells) == (None, "Never saved", {})
    assert all(document.on_disk == document.path.read_bytes() for document in unsaved.values())
    saved = (V1 / "levels" / "circuit.txt").read_bytes().decode()
    assert circuit.dumps(unsaved.pop("circuit.txt").level) == saved.replace("time§90", "time§77")
    pools = unsaved.pop("levelList.json").level.pools
    assert ([pool.name for pool in pools], unsaved) == (["pool", "pool_2", "pool_3"], {})

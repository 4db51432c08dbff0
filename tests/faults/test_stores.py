"""Whatever has happened to the studio's own files, it starts, works and ends."""

import base64
import json
import shutil

import pytest

from hre_studio.results.loading import ResultsQuery, assemble
from hre_studio.results.plays import plays_table
from hre_studio.results.record import Recording
from hre_studio.results.selection import Selection
from hre_studio.results.sources.pilot import joined
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.window.menus import RECENT
from tests.faults import mutations
from tests.faults.fuzzing import fuzz
from tests.frozen.thawing import V1, V2, thaw
from tests.support.window import Studio, spin


@pytest.fixture(autouse=True)
def agreeing(monkeypatch):
    """Each question gets its first answer, and each other dialog is closed at once."""

    def run(dialog):
        dialog.reject()
        dialog.deleteLater()

    monkeypatch.setattr(dialogs, "ask", lambda _, __, ___, first, *others, **details: first)
    monkeypatch.setattr(dialogs, "run", run)


def run(studio, *commands):
    for command in commands:
        studio.workbench.run_command(command)
        studio.settle()
        assert not studio.window.grab().isNull()


def each_tab(studio, *names):
    for name in names:
        studio.workbench.opener.open(studio.folder / name)
        studio.settle()
        assert studio.tab.document.name == name
        yield studio.tab


def use_settings(studio):
    studio.window.commands.menus[RECENT].aboutToShow.emit()
    for path in studio.services.recent[:3]:
        if path.is_relative_to(studio.folder) or not path.exists():
            studio.workbench.opener.open(path)
    for _ in each_tab(studio, "circuit.txt", "board.grid.json", "levelList.json"):
        run(studio, "export-picture", "solve", "playtest")
    run(studio, "shortcuts", "open")


def use_stamps(studio):
    for tab in each_tab(studio, "circuit.txt", "board.grid.json"):
        for tool in filter(lambda tool: tool.stamp, tab.editor.tools()):
            tab.editor.take_tool(tool.id)
            studio.click_on(tab.editor.view.viewport())
        run(studio, "save")


def use_progress(studio):
    for tab in each_tab(studio, "circuit.txt", "board.grid.json"):
        run(studio, "playtest", "to-verdict")
        progress = studio.services.records.progress(tab.key)
        assert progress.with_win("best", (1, 2), progress.puzzle).best is not None
    for _ in each_tab(studio, *(pack.name for pack in studio.folder.glob("*.pack.json"))):
        run(studio, "playtest", "save-results")
        studio.key("Return")
        run(studio, "to-verdict", "save-results")
    run(studio, "play-folder")


def use_attempts(studio):
    for tab in each_tab(studio, "circuit.txt", "board.grid.json"):
        plays = studio.services.records.read_attempts(tab.key)
        results = assemble("", [joined([Recording(plays, ())])], ResultsQuery())
        assert plays_table(Selection.of(results).rows).as_csv()
        for play in plays:
            tab.replay(tab.level_kind, play)
            run(studio, "to-verdict")


def use_recovery(studio):
    studio.workbench.watcher.poll()
    for tab in studio.workbench.workspace.tabs:
        studio.workbench.workspace.bring_forward(tab)
        # A damaged path could point anywhere.
        folders = studio.folder.resolve(), studio.folder.resolve() / "conf"
        is_safe = not tab.document.path or tab.document.path.parent in folders
        run(studio, "playtest", *(["save"] if is_safe else []))


SIBLINGS = {"hre-stamp": 7, "hre-attempt": 7, "hre-recovery": 1}
USES = {
    "settings.json": use_settings,
    "stamps": use_stamps,
    "progress": use_progress,
    "attempts": use_attempts,
    "recovery": use_recovery,
}


def damage(rng, file):
    """A start takes long, so each gets much damage at once."""
    sound = file.read_bytes()
    if file.name == "settings.json" and rng.random() < 0.8:
        file.write_text(damaged_settings(rng, json.loads(sound)))
        return
    file.write_bytes(mutations.of_file(rng, sound, inner))
    for number in range(SIBLINGS.get(json.loads(sound)["format"], 0)):
        file.with_stem(f"{file.stem}-{number}").write_bytes(mutations.of_file(rng, sound, inner))


def damaged_settings(rng, settings):
    members = []
    for key, value in settings.items():
        text = json.dumps(value)
        if key in ("geometry", "layout") and rng.random() < 0.7:
            state = mutations.of_bytes(rng, base64.b64decode(value))
            text = json.dumps(base64.b64encode(state).decode())
        elif key not in ("format", "version") and rng.random() < 0.7:
            text = mutations.of_json(rng, text)
        members.append(f'"{key}": {text}')
    return "{" + ", ".join(members) + "}"


def inner(rng, text):
    if text.startswith('"/'):  # A pack's copy starts with its folder.
        folder, _, pack = text.partition("\n")
        return rng.choice((folder, mutations.of_json(rng, folder))) + "\n" + inner(rng, pack)
    if "\n" in text or text.startswith("{"):
        return mutations.of_text(rng, text)
    return text + rng.choice(mutations.TEXTS)


@pytest.mark.parametrize("store", USES)
def test_studio_works_with_a_damaged_store(app, launch, qtbot, tmp_path, monkeypatch, store):
    monkeypatch.chdir(tmp_path)

    def case(rng):
        home = (root := tmp_path / "case") / "home"
        shutil.rmtree(root, ignore_errors=True)
        thaw(root, rng.choice((V1, V2, V2)))
        if store != "recovery":
            shutil.rmtree(home / "recovery")
        for file in sorted([*home.glob(f"{store}/**/*.json"), *home.glob(store)]):
            if file.is_file():
                damage(rng, file)
        with qtbot.captureExceptions() as faults:
            studio = Studio(app, home, root / "levels")
            try:
                studio.workbench.start()
                studio.settle()
                USES[store](studio)
            finally:
                studio.close()
                spin()
        if faults:
            raise faults[0][1]
        return "worked"

    assert set(fuzz(store, 1, case)) == {"worked"}

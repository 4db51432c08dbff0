"""What must hold for both kinds of level, and as far as it applies, for studies."""

import random
from typing import NamedTuple

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hre_studio import formats
from hre_studio.app import KINDS
from hre_studio.core.cancel import never_cancel
from hre_studio.study.config import storage
from hre_studio.study.config.study import CONFIG
from hre_studio.ui.editor.kind import kind_of
from hre_studio.ui.editor.picture_options import PictureOptions
from hre_studio.ui.editor.tools import Pointer
from hre_studio.ui.grid.view.geometry import middle
from tests.support.window import MIDDLE, SHIFT, typing


class Case(NamedTuple):
    kind: object
    thing: tuple
    """A point of the starter that selects something."""
    free: tuple
    field: str


CASES = [
    Case(KINDS[0], (650, 350), (300, 600), "Time (s)"),
    Case(KINDS[1], middle((2, 5)), middle((1, 7)), "Repetitions"),
]


@pytest.fixture(params=CASES, ids=lambda case: case.kind.name)
def case(request):
    return request.param


STUDY = Case(next(kind for kind in KINDS if kind.name == "study"), (), (), "Author")
with_studies = pytest.mark.parametrize("case", [*CASES, STUDY], ids=lambda case: case.kind.name)


@pytest.fixture
def path(studio, case):
    """Of the starter, open in the studio, with a BOM and CRLF."""
    if case is STUDY:
        study = case.kind.blank()
        config = b"\xef\xbb\xbf" + study.files[CONFIG].replace(b"\n", b"\r\n")
        storage.save_copy(study.with_files({CONFIG: config}), studio.folder / "Übung 練習")
        tab = studio.workbench.opener.open(studio.folder / "Übung 練習")
        studio.settle()
        return tab.document.path
    data = b"\xef\xbb\xbf" + case.kind.to_bytes(case.kind.starter()).replace(b"\n", b"\r\n")
    return studio.open(data, f"Übung 練習{case.kind.format.extension}")


def test_kind_keeps_its_contract(case, tmp_path):
    kind = case.kind
    file = kind.file_name(tmp_path / "a.b")
    for level in (kind.blank(), kind.starter()):
        file.write_bytes(kind.to_bytes(level))
        assert kind_of(KINDS, file) is kind
        assert formats.of_found(file) is kind.format
        assert kind.to_bytes(kind.from_bytes(file.read_bytes())) == file.read_bytes()
        assert kind.review(level, file, never_cancel).errors == 0
    assert not kind.review(kind.starter(), None, never_cancel).problems
    assert kind.picture(kind.starter()).shapes
    views = (
        kind.illustrate(kind.starter(), PictureOptions(for_player)) for for_player in (True, False)
    )
    assert 0 < len(next(views).shapes) < len(next(views).shapes)
    assert kind.report_kind().name == kind.name
    row = kind.report_kind().measure(kind.report_kind().load(file, "utf-8"), never_cancel)
    assert {column.key for column in kind.report_kind().columns} - {"same_puzzle"} == set(
        row.values
    )


def test_menu_has_a_command_for_each_tool_and_no_other(studio, case, path):
    tools = set()
    for _ in ("design", "playtest"):
        tools |= {f"{case.kind.name}-tool-{tool.id}" for tool in studio.editor.tools()}
        studio.key("F6")
    commands = studio.window.commands.by_id
    assert tools == {id_ for id_ in commands if id_.startswith(f"{case.kind.name}-tool-")}


def test_every_handler_has_a_menu_entry_and_every_tool_an_explanation(studio, case, path):
    studio.key("Ctrl+A")
    for _ in ("design", "playtest"):
        assert set(studio.workbench._handlers()) <= set(studio.window.commands.by_id)
        assert all(len(tool.help) > 15 for tool in studio.editor.tools())
        studio.key("F6")


@with_studies
def test_no_two_commands_on_offer_share_a_shortcut(studio, path):
    commands = studio.window.commands
    shown = [
        a
        for id_, a in commands.by_id.items()
        if commands.menus[commands.top_menu[id_]].menuAction().isVisible()
    ]
    keys = [keys.toString() for action in shown for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert all(keys)


@with_studies
def test_open_and_save_keeps_the_bytes(studio, path):
    before = path.read_bytes()
    path.unlink()
    studio.key("Ctrl+S")
    assert path.read_bytes() == before
    assert studio.window.windowTitle().startswith(formats.shown_path(path).name)


def random_gesture(studio, rng):
    extent = studio.editor.extent()
    is_study = studio.tab.kind is STUDY.kind
    keys = studio.editor.landmarks() if is_study else studio.editor.all_keys()
    things = [studio.editor.locate(key) for key in keys]
    view = studio.editor.view
    things = [at for at in things if at and view.viewport().rect().contains(view.to_view(at))]

    def point():
        anywhere = (
            extent.x + rng.uniform(0.1, 0.9) * extent.width,
            extent.y + rng.uniform(0.1, 0.9) * extent.height,
        )
        x, y = rng.choice([anywhere, *rng.sample(things, min(len(things), 2))])
        return x + rng.choice([0, 0, 0, 24, -24]), y

    studio.key("F")
    match rng.randrange(5):
        case 0:
            studio.place(rng.choice([tool.label for tool in studio.editor.tools()]), point())
        case 1 | 2:
            studio.drag(point(), point())
        case _:
            studio.click(point(), modifiers=SHIFT)
            studio.key(
                rng.choice(
                    ["R", "X", "Y", "Del", "Ctrl+D", "Ctrl+X", "Ctrl+V", "Left", "Shift+C", "3"]
                )
            )
    if QApplication.activePopupWidget():
        studio.key("Return")


@pytest.mark.parametrize("seed", range(3))
@with_studies
def test_edits_undone_give_the_first_bytes_and_redone_the_last(studio, case, path, seed):
    rng, first = random.Random(seed), case.kind.read(path)
    for _ in range(50 if case is STUDY else 25):  # A study takes fewer of the keys.
        random_gesture(studio, rng)
    last, steps = case.kind.to_bytes(studio.level), len(studio.steps)
    assert steps >= 8
    studio.key(*["Ctrl+Z"] * steps)
    assert case.kind.to_bytes(studio.level) == first
    assert not studio.window.isWindowModified()
    studio.key(*["Ctrl+Shift+Z"] * steps)
    assert case.kind.to_bytes(studio.level) == last


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+W", "Ctrl+Q", "F6"])
@with_studies
def test_what_is_being_typed_is_taken(studio, case, path, keys):
    tab = studio.tab
    studio.start_typing(case.field, "77")
    with studio.answering(*["Save"] * (keys in ("Ctrl+W", "Ctrl+Q"))):
        studio.key(keys)
    data = path.read_bytes()
    if keys == "F6":
        level = tab.document.level
        data = level.files[CONFIG] if case is STUDY else case.kind.to_bytes(level)
    assert b"77" in data


def test_playtest_opens_on_the_unsaved_level_and_changes_nothing(studio, case, path):
    studio.set_field(case.field, "3")
    level, steps = studio.level, studio.steps
    studio.key("F6")
    assert studio.codes == []
    studio.click((350, 250))
    studio.drag(middle((1, 1)), middle((4, 1)))
    studio.key("Ctrl+Z", "Ctrl+Z", "F6")
    assert (studio.level, studio.steps) == (level, steps)


def test_history_panel_names_the_steps_and_goes_back(studio, case, path):
    first = studio.level
    studio.click(case.thing)
    studio.key("R", "Del")
    studio.docks["history"].bring_forward()
    studio.settle()
    model = studio.docks.history.model()
    assert [model.index(row, 0).data().split()[0] for row in range(3)] == [
        "Start",
        "Rotate",
        studio.steps[1].split()[0],
    ]
    studio.click_item(studio.docks.history, model.index(0, 0))
    assert studio.level is first


def test_stamp_survives_a_restart(studio, launch, case, path):
    studio.click(case.thing)
    with studio.answering(typing("<b>mine & more")):
        studio.choose("Edit", "Keep as Stamp…")
    assert '"version": 1' in next((studio.home / "stamps").iterdir()).read_text()
    later = launch()
    later.command(f"blank {case.kind.name}")
    later.place("<b>mine & more", case.free)
    later.choose("Edit", "Stamps", "<b>mine  more")
    later.click(case.thing)
    assert len(later.editor.all_keys()) == 2


def test_copy_pastes_into_another_window(studio, launch, case, path):
    count = len(studio.editor.all_keys())
    studio.key("Ctrl+A", "Ctrl+C")
    other = launch()
    other.command(f"blank {case.kind.name}")
    other.key("Ctrl+V", "Return")
    assert len(other.editor.all_keys()) == count


@with_studies
def test_foreign_clipboard_is_refused_in_words(studio, path):
    QApplication.clipboard().setText("Dear Sir or Madam")
    studio.key("Ctrl+V")
    assert "The clipboard holds no piece" in studio.toast


def test_zoom_holds_the_point_under_the_pointer_and_fit_comes_back(studio, case, path):
    view = studio.editor.view
    zoom, pixel = view.zoom, view.to_view(case.free)
    studio.wheel_at(case.free, 3)
    assert view.zoom > zoom * 1.5
    assert (view.to_view(case.free) - pixel).manhattanLength() <= 3
    before = view.to_scene(QPointF(200, 200))
    studio.mouse(QTest.mousePress, view.viewport(), QPoint(200, 200), MIDDLE)
    studio.mouse(QTest.mouseMove, view.viewport(), QPoint(260, 230))
    studio.mouse(QTest.mouseRelease, view.viewport(), QPoint(260, 230), MIDDLE)
    assert view.to_scene(QPointF(260, 230)) == pytest.approx(before, abs=2)
    studio.key("F")
    assert (view.zoom, view.to_view(case.free)) == (zoom, pixel)


@pytest.mark.parametrize("key", ["Esc", "F3"])
def test_key_leads_from_properties_back_to_the_canvas(studio, path, key):
    studio.key("F2", key, "W")
    assert (studio.editor.tool_id, studio.steps) == ("wire", [])


def test_a_tool_that_places_nothing_refuses_a_drop(studio, case, path):
    editor = studio.editor
    assert not editor.perform(lambda: editor.placing(editor.tool("wire"), Pointer(case.free)))
    assert editor.message == "Click this tool to take it."

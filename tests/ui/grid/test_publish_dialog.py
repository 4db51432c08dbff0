import re
import shutil

from hre_studio import grid
from hre_studio.core.bundled import LEVELS
from hre_studio.ui.graphics.theme import readable_on
from tests.support import grids
from tests.support.commands import call, written
from tests.support.window import finishing, press_button
from tests.ui.export.test_dialogs import browser

__all__ = ["browser"]
MENU = "File", "Publish for the Web…"


def publish(dialog):
    press_button(dialog, "Publish…")
    return finishing(dialog)


def page_of(source, folder):
    assert call("publish", source, "-o", folder / "expected.html").exit_code == 0
    return (folder / "expected.html").read_bytes()


def test_level_in_front_is_published_with_its_edits_and_can_be_played(studio, browser, tmp_path):
    path = studio.open(grids.text_of(*grids.beacon()), "mine.grid.json")
    studio.place("Wall", (224, 224))

    def answer(dialog):
        assert dialog.source.currentText() == "This level: mine.grid.json"
        assert not dialog.open_button.isVisible()
        assert publish(dialog).startswith("Wrote game.html: 1 level, 0 hint cells")
        press_button(dialog, "Play in Browser")

    with studio.answering(answer, tmp_path / "game"):
        studio.choose(*MENU)
    page = (tmp_path / "game.html").read_bytes()
    assert page != page_of(path, tmp_path)
    # Saving over the open file would make the studio ask whether to reload it.
    (tmp_path / "edited").mkdir()
    grid.save(studio.level, edited := tmp_path / "edited" / path.name)
    assert page == page_of(edited, tmp_path)
    assert browser.opened == (tmp_path / "game.html").as_posix()


def test_pack_in_front_and_a_chosen_folder_give_the_commands_page(studio, tmp_path):
    folder = shutil.copytree(LEVELS / "grid", studio.folder / "grid")
    pack = studio.open((LEVELS / "grid.pack.json").read_text("utf-8"), "grid.pack.json")

    def answer(dialog):
        assert dialog.source.currentText() == "This pack: grid.pack.json"
        publish(dialog)
        press_button(dialog, "Folder…")
        assert not dialog.open_button.isVisible()
        publish(dialog)
        press_button(dialog, "Close")

    with studio.answering(answer, tmp_path / "pack.html", folder, tmp_path / "folder.html"):
        studio.choose(*MENU)
    assert (tmp_path / "pack.html").read_bytes() == page_of(pack, tmp_path)
    assert (tmp_path / "folder.html").read_bytes() == page_of(folder, tmp_path)


def test_error_or_another_page_in_the_way_writes_nothing(studio, tmp_path):
    broken = written(tmp_path / "broken.grid.json", grids.text_of(grids.cell(9, 9)))
    own = written(tmp_path / "own.html", "<p>Mine")

    def answer(dialog):
        assert "is not replaced" in publish(dialog)
        press_button(dialog, "Pack or Level…")
        assert "Nothing was written.\nbroken.grid.json: Cell 9,9 lies outside" in publish(dialog)
        press_button(dialog, "Close")

    with studio.answering(answer, own.with_suffix(""), "Yes", broken, tmp_path / "game.html"):
        studio.choose(*MENU)
    assert own.read_text() == "<p>Mine" and not (tmp_path / "game.html").exists()


def test_page_letters_its_chips_as_the_studio_does(tmp_path):
    page = page_of(LEVELS / "grid" / "05-echo.grid.json", tmp_path).decode()
    chips = re.findall(r'"colour":"(#\w+)","ink":"(#\w+)"', page)
    assert len(chips) == 12 and all(ink == readable_on(colour) for colour, ink in chips)

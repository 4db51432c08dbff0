"""What `serve` does before ReverSim starts. tests/reversim has the real server."""

import socket
from pathlib import Path

import pytest

from hre_studio.core.problems import Refusal
from hre_studio.study.config import storage
from hre_studio.study.editing.files import set_page
from hre_studio.study.editing.settings import set_study_setting
from hre_studio.study.server import environment
from hre_studio.study.server.checkout import Checkout
from hre_studio.study.server.instance import consent_warning, new_run_folder
from hre_studio.study.templates import EXAMPLE, TemplateOptions, new_study
from tests.study.samples import changed
from tests.support.commands import call, call_json, written
from tests.support.window import finishing, press_button, wait_until
from tests.ui.conftest import app, launch, studio

__all__ = ["app", "launch", "studio"]

LIBRARY = "assets/languageLibrary/languageLibrary"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("HRE_STUDIO_HOME", str(tmp_path / "home"))
    folder = tmp_path / "game"
    for name in ("gameServer.py", "app/model/LevelLoader/JsonLevelList.py"):
        written(folder / name, "")
    written(folder / "requirements.txt", "Flask==3 # web\r\n\r\nuWSGI==2\r\n")
    written(folder / "instance/conf" / LIBRARY, "stock")
    written(folder / "instance/conf/assets/levels/infoPanel/theirs.txt", "their study")
    return folder


def test_example_study_has_twins_two_languages_and_no_problem():
    status, found = call_json("check", EXAMPLE)
    assert (status, [problem for file in found for problem in file["problems"]]) == (0, [])
    study = storage.load(EXAMPLE)
    assert (list(study.groups), study.languages) == (["plain", "camouflaged"], ("en", "de"))
    assert all(group.phase_named("Quali") for group in study.groups.values())


def test_export_has_the_study_and_only_the_stock_files(checkout, tmp_path):
    out = tmp_path / "out"
    assert call("serve", EXAMPLE, "--reversim", checkout, "--export", out).exit_code == 0
    assert storage.load(out / "conf").files == storage.load(EXAMPLE).files
    assert (out / "conf" / LIBRARY).read_text() == "stock"
    assert "/welcome?group=camouflaged" in (out / "README.html").read_text("utf-8")
    again = call("serve", EXAMPLE, "--reversim", checkout, "--export", out)
    assert (again.exit_code, "might hold results" in again.stderr) == (2, True)


def test_busy_port_is_named(checkout):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = call("serve", EXAMPLE, "--reversim", checkout, "--port", port)
    assert (result.exit_code, f"Port {port} is in use" in result.stderr) == (2, True)


def test_missing_python_is_named(checkout, tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "_usual_pythons", lambda: [[tmp_path / "none"]])
    result = call("serve", EXAMPLE, "--reversim", checkout, "--port", 0)
    assert (result.exit_code, "has no Python 3.12" in result.stderr) == (2, True)
    assert not (tmp_path / "home/reversim").exists()


def test_study_with_errors_needs_force(checkout, tmp_path):
    storage.save(changed({"groups.a.Competition.pools": "nope"}), conf := tmp_path / "conf")
    words = "serve", conf, "--reversim", checkout, "--export", tmp_path / "out"
    assert [call(*words).exit_code, call(*words, "--force").exit_code] == [1, 0]


def test_checkout_is_recognised_and_needs_no_compiler(checkout, tmp_path):
    assert Checkout.at(tmp_path).requirements() == ["Flask==3"]
    with pytest.raises(Refusal, match="no checkout"):
        Checkout.at(checkout / "app")


def test_each_run_has_a_new_folder(tmp_path):
    for _ in range(3):
        with new_run_folder(tmp_path, EXAMPLE) as folder:
            assert not any(folder.iterdir())
            (folder / "results").touch()
    assert len(list(tmp_path.glob("*/results"))) == 3


def test_export_dialog_writes_the_folder(studio, checkout):
    def fill_in(dialog):
        dialog.checkout.setText(str(checkout))
        dialog.target.setText(str(studio.folder / "out"))
        press_button(dialog, "Export")
        assert finishing(dialog) == ""

    studio.choose("File", "New", "Example Study")
    with studio.answering(fill_in, "Close"):
        studio.choose("Study", "Export for the Server…")
    assert storage.load(studio.folder / "out/conf").files == studio.level.files
    assert "README.html" in studio.asked[-1]


def test_consent_text_with_gaps_is_named_in_the_studys_assets_folder():
    study = set_study_setting(new_study([], TemplateOptions()), "assetPath", "conf/media")
    assert "gaps of media/consent_en.html and" in consent_warning(study)


def test_export_warns_of_gaps_in_the_consent_text(studio, checkout):
    def fill_in(dialog):
        dialog.checkout.setText(str(checkout))
        dialog.target.setText(str(studio.folder / "out"))
        press_button(dialog, "Export")
        wait_until(lambda: "gaps of assets/consent_de.html." in dialog.task.message.text())
        assert not (studio.folder / "out").exists()
        press_button(dialog, "Export Anyway")
        assert finishing(dialog) == ""

    study = set_page(new_study([], TemplateOptions()), "/assets/consent_en.html", "See [1].")
    storage.save(study, conf := studio.folder / "conf")
    result = call("serve", conf, "--reversim", checkout, "--export", studio.folder / "other")
    assert (result.exit_code, "gaps of assets/consent_de.html." in result.stderr) == (0, True)
    studio.workbench.opener.open(conf)
    studio.settle()
    with studio.answering(fill_in, "Close"):
        studio.choose("Study", "Export for the Server…")
    assert storage.load(studio.folder / "out/conf").files == study.files


def test_export_dialog_proposes_a_folder_that_is_new(studio):
    def cancel(dialog):
        proposed.append(dialog.target.text())
        press_button(dialog, "Cancel")

    proposed = []
    storage.save(new_study([], TemplateOptions()), conf := studio.folder / "conf")
    studio.workbench.opener.open(conf)
    studio.settle()
    for _ in range(2):
        with studio.answering(cancel):
            studio.choose("Study", "Export for the Server…")
        Path(proposed[-1]).mkdir()
    assert proposed == [str(studio.folder / name) for name in ("conf-server", "conf-server-2")]

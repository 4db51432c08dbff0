"""No command destroys a file that it was not meant to replace, or skips one in silence."""

import errno
import os
from pathlib import Path

import pytest

from hre_studio import grid
from hre_studio.cli import solve_grid
from hre_studio.grid.solver import SearchResult, WinningBoard
from tests.support import grids
from tests.support.circuits import lamp, wire
from tests.support.commands import call, call_json, written

pytestmark = pytest.mark.usefixtures("qapp")  # Or a picture would start one with no display.
BOARD = grids.text_of(*grids.beacon())
FILES = {
    "level.txt": lamp(),
    "faulty.txt": lamp(wire(7, 8)),
    "notes.txt": "Remember the milk.\n",
    "empty.txt": "",
    "consent.html": "<!DOCTYPE html>\n<title>Consent</title>\n",
    "Makefile": "all:\n",
    "x.grid.json": BOARD,
    "levelList.json": '{"pool": {"levels": []}}',
    "pools.json": '{"pool": {"levels": []}}',
    "design.v": "module m (input a, output y); assign y = a; endmodule\n",
    "table.csv": "a,y\n0,1\n1,0\n",
    "design.vhd": "entity m is end;\n",
    "design.aag": "aag 0 0 0 0 0\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        written(tmp_path / name, text)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes().decode() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("convert notes.txt level.txt", 1, "no circuit level"),
        ("convert empty.txt level.txt", 1, "no circuit level"),
        ("convert notes.txt new.svg", 1, "no circuit level"),
        ("tidy empty.txt -o level.txt", 1, "no circuit level"),
        ("convert design.vhd new.txt", 1, "design.vhd is a VHDL design"),
        ("convert design.aag new.txt", 1, "design.aag is an AIGER netlist"),
        ("tidy design.v -o level.txt", 1, "Import it first"),
        ("convert level.txt level.txt --encoding windows-1252", 1, "holds no level"),
        ("tidy level.txt -o level.txt --encoding mac-roman", 1, "holds no level"),
        ("convert x.grid.json levelList.json", 2, "ReverSim's own"),
        ("convert x.grid.json gameConfig.json", 2, "ReverSim's own"),
        ("solve x.grid.json -o levelList.json", 2, "ReverSim's own"),
        ("solve x.grid.json -o pools.json", 2, "is no grid level"),
        ("convert level.txt notes.txt", 2, "is no circuit level"),
        ("build --bulb a -o Makefile", 2, "is no circuit level"),
        ("convert level.txt design.v", 2, "is no level's Verilog"),
        ("report . -o table.csv", 2, "is no report"),
        ("report . -o consent.html", 2, "is no report"),
        ("convert level.txt newdir/", 2, "names a folder"),
        ("build --bulb a -o newdir/.", 2, "names a folder"),
    ],
)
def test_refusal_names_its_cause_and_changes_no_file(folder, line, status, cause):
    result = call(*line.split())
    assert (result.exit_code, contents(folder)) == (status, FILES)
    assert cause in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "convert level.txt empty.txt",
        "convert level.txt faulty.txt",
        "convert level.txt new.v",
        "convert x.grid.json new.json",
        "convert x.grid.json new.vcd",
        "report . -o new.csv",
        "report . -o new.html",
    ],
)
def test_command_replaces_a_file_of_its_own_kind(folder, line):
    assert [call(*line.split()).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_link_does_not_lead_a_command_to_a_file_of_another_kind(folder):
    (folder / "run.vcd").symlink_to("level.txt")
    assert call("convert", "x.grid.json", "run.vcd").exit_code == 2
    assert contents(folder)["level.txt"] == lamp()


def test_failed_tidy_never_replaces_its_input(folder):
    gates = [f"element§{10 + n}§LightBulb§1§{n * 60}§2000" for n in range(5)]
    text = lamp(*gates, wire(1, *range(10, 15)))
    written(folder / "wide.txt", text)
    result = call("tidy", "--untangle", "wide.txt", "-o", "./wide.txt")
    assert (result.exit_code, contents(folder)["wide.txt"]) == (1, text)
    assert "wide.txt stays as it was" in result.stderr


def test_edit_during_solve_survives_and_the_board_goes_beside_it(folder, monkeypatch):
    edited = grids.text_of(title="Edited meanwhile")

    def solve(level, **_):
        written(folder / "x.grid.json", edited)
        return SearchResult("solved", WinningBoard(level, 2, 9))

    monkeypatch.setattr(solve_grid, "solve", solve)
    written(folder / "x-2.grid.json", "taken")
    result = call("solve", "x.grid.json", "-o", "x.grid.json")
    assert (result.exit_code, contents(folder)["x.grid.json"]) == (0, edited)
    assert "The result is in x-3.grid.json" in result.stderr
    assert grid.load(folder / "x-3.grid.json") == grid.loads(BOARD)


@pytest.mark.parametrize("line", ["convert faulty.txt new.svg", "report . -o new.csv"])
def test_picture_and_report_name_the_errors_of_their_levels(folder, line):
    result = call(*line.split())
    assert (result.exit_code, (folder / line.split()[-1]).exists()) == (0, True)
    assert "faulty.txt" in result.stderr
    assert "error unknown-id" in result.stderr


@pytest.fixture
def closed(tmp_path, monkeypatch):
    """A folder that cannot be listed. Permissions would not stop root."""
    written(tmp_path / "in" / "a.txt", lamp())
    shut, iterdir = written(tmp_path / "in" / "v1.2" / "b.txt", lamp()).parent, Path.iterdir

    def refusing(path):
        if path == shut:
            raise PermissionError(errno.EACCES, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    return shut


def test_check_reports_a_folder_that_cannot_be_read(closed):
    status, files = call_json("check", closed.parent)
    codes = {Path(each["file"]).name: [p["code"] for p in each["problems"]] for each in files}
    assert (status, codes) == (1, {"v1.2": ["unreadable"], "a.txt": []})


def test_report_names_a_folder_that_cannot_be_read(closed, tmp_path):
    result = call("report", closed.parent, "-o", tmp_path / "r.csv", "-o", tmp_path / "r.html")
    assert "v1.2: error unreadable" in result.stderr
    assert "v1.2,folder,1,0," in (tmp_path / "r.csv").read_text("utf-8-sig")
    assert "<bdi>v1.2</bdi> is left out" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_check_finds_the_error_in_a_linked_folder(tmp_path):
    written(tmp_path / "pool" / "faulty.txt", FILES["faulty.txt"])
    (tmp_path / "study").mkdir()
    for name in "ab":
        (tmp_path / "study" / name).symlink_to(tmp_path / "pool")
    status, files = call_json("check", tmp_path / "study")
    assert (status, [each["file"] for each in files]) == (1, [str(tmp_path / "study/a/faulty.txt")])

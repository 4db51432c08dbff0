"""The `results` command and what it writes."""

import csv
import io
import re
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from tests.support.commands import call, call_json, spawn, written
from tests.support.results import ScriptedStudy, alter, example, gate_level

HOSTILE = "=<b>$x_$ 门,\"'.txt"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = example.make(tmp_path_factory.mktemp("example"), 12)
    alter(
        path,
        "INSERT INTO api_key VALUES ('SECRET-KEY', 'SECRET-USER')",
        "UPDATE participant SET sessionID = 'SECRET-ID'",
    )
    return path


def write_all(source, folder, *flags):
    names = "-o", "plays.csv", "-o", "page.html", "--events", "events.csv"
    names += "--codebook", "codebook.csv", "--plots", "plots"
    result = call("results", source, *(n if n[0] == "-" else folder / n for n in names), *flags)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def exported(database, tmp_path_factory):
    write_all(database, folder := tmp_path_factory.mktemp("out"))
    return folder


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode(), newline=""), strict=True))


def test_participants_are_numbered_and_debug_ones_left_out_unless_asked(database):
    usual, everyone, named = (
        call_json("results", database, *flags)[1]["plays"]
        for flags in ((), ("--all",), ("--all", "--pseudonyms"))
    )
    assert usual == [play for play in everyone if not play["debug"]] != everyone
    numbers = [play["participant"] for play in everyone]
    assert numbers == sorted(numbers)
    assert set(numbers) <= set(range(1, 13))
    assert all(re.fullmatch("[0-9a-f]{32}", play["participant"]) for play in named)
    assert [p | {"participant": 0} for p in named] == [p | {"participant": 0} for p in everyone]


def test_csv_has_the_rows_and_columns_of_the_json_and_no_bom(database, exported):
    plays = call_json("results", database)[1]["plays"]
    spelt = {"None": "", "True": "TRUE", "False": "FALSE"}  # R takes `True` for text.
    as_text = [{key: spelt.get(str(v), str(v)) for key, v in play.items()} for play in plays]
    assert rows_of(exported / "plays.csv") == as_text


def test_events_add_up_to_the_plays(exported):
    events = rows_of(exported / "events.csv")
    for play in rows_of(exported / "plays.csv"):
        own = [e for e in events if all(e[key] == play[key] for key in ("participant", "play"))]
        assert own[0]["setting"] == play["start_by_switch"]
        assert sum(e["action"] == "click" for e in own) == int(play["switch_clicks"])
    assert {e["wins"] for e in events if e["action"] == "solved"} == {"TRUE"}
    assert {e["wins"] for e in events if e["action"] == "wrong"} == {"FALSE"}


def test_codebook_describes_just_the_columns(exported):
    described = [(row["table"], row["column"]) for row in rows_of(exported / "codebook.csv")]
    tables = "plays", "events"
    assert described == [
        (name, key) for name in tables for key in rows_of(exported / f"{name}.csv")[0]
    ]


def test_nothing_written_or_printed_holds_a_secret_a_pseudonym_or_a_date(database, exported):
    page = (exported / "page.html").read_text("utf-8")
    texts = [b64decode(data).decode() for data in re.findall('base64,([^"]+)', page)]
    texts += (file.read_bytes().decode("latin-1") for file in exported.rglob("*.*"))
    texts += call("results", database).output, call("results", database, "--json").output
    assert len(texts) > 20
    for text in texts:
        assert not re.search("SECRET|survey.example|[0-9a-f]{32}|2025-06", text)


def test_page_is_self_contained_and_plots_are_svg_and_pdf(exported):
    page = (exported / "page.html").read_text("utf-8")
    assert all(link.startswith(("#", "data:")) for link in re.findall('(?:src|href)="(.*?)"', page))
    assert page.count("<img") == 4
    for name in "time", "wrong-confirms", "drop-out", "twins":
        assert (exported / "plots" / f"{name}.pdf").read_bytes().startswith(b"%PDF")
    twins = " ".join(ElementTree.parse(exported / "plots" / "twins.svg").getroot().itertext())
    assert re.findall(r"\S+\.txt", twins) == ["gatekeeper.txt", "gatekeeper-covert.txt"]


def test_plot_has_a_point_for_each_play(exported):
    svg = ElementTree.parse(exported / "plots" / "wrong-confirms.svg")
    lines = (g for g in svg.find(".//{*}g[@id='axes_1']") if g.get("id").startswith("line2d"))
    points = sum(len(line.findall(".//{*}use")) for line in lines)
    assert points == len(rows_of(exported / "plays.csv"))


def test_names_stay_text(tmp_path):
    study = ScriptedStudy(tmp_path)
    study.join(group="_<i>\x1b", phase="Quali\x1b").show(HOSTILE, gate_level())
    result = write_all(study.write(), tmp_path)
    assert f"Warning: {HOSTILE} is missing" in result.stderr
    assert rows_of(tmp_path / "plays.csv")[0]["level"] == f"'{HOSTILE}"
    assert not re.search("<[bi]>", (tmp_path / "page.html").read_text("utf-8"))
    texts = list(ElementTree.parse(tmp_path / "plots" / "wrong-confirms.svg").getroot().itertext())
    assert {HOSTILE, "_<i>\ufffd"} <= set(texts)
    drop_out = ElementTree.parse(tmp_path / "plots" / "drop-out.svg").getroot()
    assert "_<i>\ufffd: Quali\ufffd" in drop_out.itertext()
    assert "\x1b" not in call("results", study.path).output


def test_study_that_nobody_has_played_gives_empty_tables_twice_over(tmp_path):
    for _ in range(2):
        result = write_all(ScriptedStudy(tmp_path).write(), tmp_path)
    assert result.stdout == "0 plays by 0 participants\n"
    assert (tmp_path / "plays.csv").read_text().startswith("participant,play,group")


def test_levels_option_takes_a_study_its_files_or_a_plain_folder(database, tmp_path):
    alone, conf = (
        written(tmp_path / "a" / "b" / "copy", database.read_bytes()),
        database.parents[1] / "conf",
    )
    assert "No conf folder" in call("results", alone).stderr
    expected = call_json("results", database)
    places = conf.parent, conf, conf / "gameConfig.json", conf / "levelList.json"
    for levels in (*places, conf / "assets" / "levels" / "differentComplexityLevels"):
        assert call_json("results", alone, "--levels", levels) == expected


def test_bad_file_is_named_with_its_cause(database, tmp_path):
    bad = written(tmp_path / "notes.docx", "Dear reader")
    result = call("results", database, bad)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{bad}: error syntax: It is no SQLite database")
    assert call_json("results", bad)[1]["problems"][0]["code"] == "syntax"


@pytest.mark.parametrize(
    "flags",
    [
        ("-o", "survey.csv"),
        ("-o", "x.txt"),
        ("--events", "x.html"),
        ("-o", "x.csv", "--events", "x.csv"),
    ],
)
def test_other_work_is_not_replaced(database, tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    survey = written(tmp_path / "survey.csv", "participant,age\n1,30\n")
    assert call("results", database, *flags).exit_code == 2
    assert list(tmp_path.iterdir()) == [survey]
    assert survey.read_text().endswith("30\n")


def test_qt_is_never_loaded_and_matplotlib_only_for_plots(database, tmp_path):
    for name, plots in ("a.csv", False), ("a.html", True):
        arguments = "-X", "importtime", "-m", "hre_studio", "results", database
        process = spawn(sys.executable, *arguments, "-o", tmp_path / name)
        assert process.returncode == 0
        assert b"PySide6" not in process.stderr
        assert (b"matplotlib" in process.stderr) is plots

"""What holds for every command."""

import json
import os
import random
import sys

import pytest

from hre_studio import __version__
from hre_studio.cli import COMMANDS
from tests.support import grids
from tests.support.circuits import element, lamp, random_circuit
from tests.support.commands import STUDIO, call, call_json, spawn, written

BEACON = grids.text_of(*grids.beacon())
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
READERS = {"a.txt": ("check", "solve", "wires"), "a.grid.json": ("check", "run")}


def problems_in(result):
    return (result[0] if isinstance(result, list) else result)["problems"]


def test_help_lists_the_commands_and_each_has_its_own():
    assert all(command in call("--help").stdout for command in COMMANDS)
    assert all(call(command, "-h").exit_code == 0 for command in COMMANDS)


def test_version_is_shown():
    assert __version__ in call("--version").stdout


def test_mistyped_command_gets_a_suggestion():
    result = call("chekc", ".")
    assert result.exit_code == 2
    assert "Did you mean check?" in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("args", [[], ["missing.txt"], ["--nonsense"]])
def test_wrong_call_exits_with_2_and_prints_only_to_standard_error(command, args):
    result = call(command, *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr


@pytest.mark.parametrize(
    ("command", "name", "text"), [("wires", "a.grid.json", BEACON), ("run", "a.txt", lamp())]
)
def test_level_of_the_other_kind_or_a_folder_is_a_wrong_call(command, name, text, tmp_path):
    assert call(command, written(tmp_path / name, text)).exit_code == 2
    assert call(command, tmp_path).exit_code == 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limit on names")
def test_output_folder_that_cannot_be_looked_up_is_a_wrong_call(tmp_path):
    level, folder = written(tmp_path / "a.grid.json", BEACON), tmp_path / ("x" * 300)
    for *args, target in (
        ("build", "--bulb", "a", "-o", folder / "out.txt"),
        ("solve", level, "-o", folder / "out.grid.json"),
        ("report", tmp_path, "-o", folder / "out.csv"),
    ):
        result = call(*args, target)
        assert (result.exit_code, result.stderr) == (2, f"Error: {target}: File name too long.\n")


@pytest.mark.parametrize("command", READERS["a.txt"])
def test_encoding_is_named_before_or_after_the_command(command, tmp_path):
    expected = call(command, written(tmp_path / "a.txt", lamp())).stdout
    path = written(tmp_path / "a.txt", lamp().encode("windows-1252"))
    assert "--encoding windows-1252" in call(command, path).output
    assert call(command, path, "--encoding", "windows-1252").stdout == expected
    assert call("--encoding", "windows-1252", command, path).stdout == expected


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", ""])
def test_what_is_no_text_encoding_is_a_wrong_call(name, tmp_path):
    result = call("check", written(tmp_path / "a.txt", lamp()), "--encoding", name)
    assert result.exit_code == 2
    assert "no text encoding" in result.stderr


@pytest.mark.parametrize("name", ["utf-16", "utf-32", "punycode"])
def test_encoding_that_does_not_fit_is_a_problem_of_the_file(name, tmp_path):
    status, result = call_json("check", written(tmp_path / "a.txt", "a-!\n!"), "--encoding", name)
    assert (status, problems_in(result)[0]["code"]) == (1, "encoding")


@pytest.mark.parametrize("name", READERS)
def test_file_of_60_mb_is_too_large(name, tmp_path):
    path = written(tmp_path / name, lamp())
    os.truncate(path, 60_000_000)
    for command in READERS[name]:
        status, result = call_json(command, path)
        assert (status, [problem["code"] for problem in problems_in(result)]) == (1, ["too-large"])
    assert call_json("check", tmp_path) == call_json("check", path)


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize("frame", ["%s", grids.text_of("%s").replace('"%s"', "%s")])
def test_json_nested_200_000_deep_is_refused(opening, closing, frame, tmp_path):
    path = written(tmp_path / "a.grid.json", frame % (opening * 200_000 + "0" + closing * 200_000))
    for command in READERS[path.name]:
        status, result = call_json(command, path)
        [problem] = problems_in(result)
        assert (status, problem["code"]) == (1, "syntax")
        assert "nested too deeply" in problem["message"]


@pytest.mark.parametrize("name", READERS)
def test_damaged_file_never_ends_in_a_traceback_or_in_broken_json(name, tmp_path):
    rng = random.Random(5)
    junk = ["", "0", "7", "-", "1e308", "§", "\n", "\r", '"', "{}", "\0", "é", "\\ud800", "null"]
    for _ in range(40):
        board = json.dumps(grids.random_board(rng, 2, 2))
        text = random_circuit(rng, 2, 4) if name == "a.txt" else board
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(junk) + text[at + rng.randrange(3) :]
        path = written(tmp_path / name, text)
        for command in READERS[name]:
            assert call_json(command, path)[0] == call(command, path).exit_code < 2
        assert call("convert", path, tmp_path / f"copy-{name}").exit_code < 2


def test_accented_paths_and_text_survive_an_ascii_locale(tmp_path):
    text = lamp(element(3, "TextBox", 600, 400, "Tür 门"), "Größe§1")
    source = written(tmp_path / "Übungen" / "café.txt", text)
    written(source.parent / "grün.grid.json", grids.text_of(pattern=[["grün"]]))

    plain = spawn(*STUDIO, "check", source.parent, **ASCII_LOCALE)
    assert (plain.returncode, plain.stderr) == (1, b"")
    assert b"2 levels: 2 errors" in plain.stdout

    as_json = spawn(*STUDIO, "check", source.parent, "--json", **ASCII_LOCALE)
    files = json.loads(as_json.stdout)
    assert files[0]["file"] == str(source)
    assert "Größe" in files[0]["problems"][0]["message"]

    target = source.with_name("résumé.txt")
    assert spawn(*STUDIO, "convert", source, target, **ASCII_LOCALE).returncode == 0
    assert target.read_bytes() == text.encode()


def imported_by(*calls):
    script = (
        "import json, sys\n"
        "from hre_studio.cli import main\n"
        "for args in json.loads(sys.argv[1]):\n"
        "    try: main(args)\n"
        "    except SystemExit as end: assert not end.code, args\n"
        "print(json.dumps([name.partition('.')[0] for name in sys.modules]))"
    )
    result = spawn(sys.executable, "-c", script, json.dumps(calls, default=str))
    assert result.returncode == 0, result.stderr
    return set(json.loads(result.stdout.splitlines()[-1]))


def test_commands_never_import_qt(tmp_path):
    level, board = written(tmp_path / "a.txt", lamp()), written(tmp_path / "a.grid.json", BEACON)
    modules = imported_by(
        ["--help"],
        ["check", tmp_path],
        ["solve", level],
        ["wires", level],
        ["run", board],
        ["convert", level, tmp_path / "b.txt"],
        ["convert", board, tmp_path / "b.grid.json"],
        ["convert", board, tmp_path / "b.vcd"],
    )
    assert not modules & {"PySide6", "shiboken6", "qtawesome", "qtpy"}


def test_circuit_commands_do_not_wait_for_pydantic(tmp_path):
    level = written(tmp_path / "a.txt", lamp())
    assert "pydantic" not in imported_by(["check", tmp_path], ["solve", level], ["wires", level])


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is always a display")
def test_without_a_display_the_studio_names_the_commands_in_one_line():
    result = spawn(*STUDIO)
    [line] = result.stderr.decode().splitlines()
    assert result.returncode == 2
    assert all(word in line for word in ("no display", *COMMANDS))

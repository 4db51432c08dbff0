"""solve and wires."""

import pytest

from tests.support.circuits import chain, element, lamp, wire
from tests.support.commands import call, call_json, written

TOO_FAR = lamp().replace("§400§50", "§9000§50")


@pytest.fixture
def file(tmp_path):
    return lambda text: written(tmp_path / "level.txt", text)


def test_level_without_a_solution_falls_short(file):
    path = file(lamp().replace("VCC", "GND"))
    status, result = call_json("solve", path)
    assert (status, result["count"], result["solutions"], result["min_flips"]) == (1, 0, [], None)
    assert call("solve", path).exit_code == 1


@pytest.mark.parametrize("text", [lamp().replace("VCC", "vcc"), TOO_FAR])
def test_error_that_leaves_the_logic_alone_does_not_fail_solve(text, file):
    status, result = call_json("solve", file(text))
    assert (status, result["solutions"]) == (0, ["1"])


@pytest.mark.parametrize("command", ["solve", "wires"])
@pytest.mark.parametrize(
    ("content", "code"), [(lamp(wire(1, 9)), "unknown-id"), (lamp().encode("cp1252"), "encoding")]
)
def test_errors_that_leave_nothing_to_compute_are_the_result(command, content, code, file):
    status, result = call_json(command, file(content))
    assert (status, list(result)) == (1, ["problems"])
    assert [problem["code"] for problem in result["problems"]] == [code]
    plain = call(command, file(content))
    assert (plain.exit_code, plain.stdout) == (1, "")
    assert f"error {code}:" in plain.stderr


def test_wires_lead_from_output_pin_to_input_pin(file):
    assert call_json("wires", file(lamp())) == (
        0,
        {
            "wires": [
                {"from": 0, "to": 1, "points": [[120, 100], [175, 100]]},
                {"from": 1, "to": 2, "points": [[225, 100], [400, 100], [400, 50]]},
            ]
        },
    )
    last_row = call("wires", file(lamp())).stdout.splitlines()[-1]
    assert last_row.split() == ["1", "2", "225,100", "400,100", "400,50"]


def test_level_without_wires_has_an_empty_list(file):
    assert call_json("wires", file(element(0, "VCC", 0, 0))) == (0, {"wires": []})


def test_wires_are_null_where_the_game_gives_up(file):
    assert call_json("wires", file(TOO_FAR)) == (1, {"wires": None})
    assert "from 1 to 2" in call("wires", file(TOO_FAR)).stdout


def test_chain_of_four_thousand_inverters_checks_and_solves(file):
    path = file(chain(["Switch", *["Inverter"] * 4000]))
    assert call("check", path).exit_code == 0
    assert call_json("solve", path)[1]["solutions"] == ["1"]

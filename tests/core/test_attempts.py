import csv

from hre_studio.core.attempts import Attempt, Move, as_csv

MOVES = Move(4, "edit", ("a", "b")), Move(5, "run"), Move(8, "edit", ("b",))


def test_pause_before_a_move_counts_for_its_parts():
    assert list(Attempt("1", "x", "", "", moves=MOVES).time_by_part().items()) == [
        ("b", 5),
        ("a", 2),
    ]


def test_csv_has_a_row_an_attempt_and_text_stays_text():
    attempts = [
        Attempt("1", '=cmd|"é"\n', "t", "", {"score": -1}, MOVES, "solved", 8.04),
        Attempt("2", "y", "u", "", {"ticks": 3}),
    ]
    first, second = csv.DictReader(as_csv(attempts).decode("utf-8-sig").splitlines(keepends=True))
    assert (first["level"], first["score"], first["seconds"]) == ('\'=cmd|"é"\n', "-1", "8.0")
    assert first["seconds_by_part"] == "b: 5.0; a: 2.0"
    assert (second["score"], second["ticks"], second["outcome"]) == ("", "3", "left")

from itertools import repeat

from hre_studio.core.problems import MOST_LISTED, Problem, Severity, capped, errors_first

ERROR = Problem(Severity.ERROR, "syntax", "Bad.", 9)


def test_errors_come_first_then_lines_ascend():
    late, early = (Problem(Severity.WARNING, "overlap", "", line) for line in (5, 2))
    assert errors_first([late, ERROR, early]) == [ERROR, early, late]


def test_endless_flood_of_problems_is_cut_and_says_so():
    *most, last = capped(repeat(ERROR))
    assert most == [ERROR] * (MOST_LISTED - 1)
    assert "left out" in last.message


def test_problems_up_to_the_cap_are_all_listed_as_they_are():
    assert capped([ERROR] * MOST_LISTED) == [ERROR] * MOST_LISTED

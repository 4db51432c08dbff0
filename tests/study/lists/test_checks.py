from pathlib import Path

import pytest

from hre_studio.core.cancel import Cancelled
from hre_studio.core.problems import Refusal
from hre_studio.study.lists.checks import review
from hre_studio.study.lists.folder import level_name, levels_folder
from hre_studio.study.lists.level_list import EntryKey, LevelList, PoolKey, VariantKey
from tests.study.lists.samples import level, list_of, pool, saved, slide, text_of
from tests.support.circuits import element, lamp, wire
from tests.support.commands import written

POOL, ENTRY, SECOND_VARIANT = PoolKey(0), EntryKey(0, 0), VariantKey(0, 0, 1)
A, B = level("a", group="a"), level("a", group="b")
SPARE = level("low/second", group="spare")


@pytest.fixture
def folder(tmp_path):
    for name in ("a", "low/Café.txt", "low/second", "board.grid.json", "../outside"):
        written(tmp_path / "levels" / name, lamp())
    return tmp_path / "levels"


def test_sound_list_has_no_problems(folder):
    level_list = list_of(
        plain=pool(slide("nowhere"), "low/Café.txt", "./low/../a", amount=3, unknown=1),
        grouped=pool([A, B, SPARE], [SPARE, B, A], [A, B, SPARE], amount=["a", "b", "a"]),
        thrice=pool(*[[A, SPARE, SPARE]] * 3, amount=["a", "a", "a"]),
    )
    result = review(level_list, folder)
    assert result.problems == []
    assert result.files[EntryKey(0, 2)] == folder / "a"


@pytest.mark.parametrize(
    ("faulty", "code", "path", "subject", "has_fix"),
    [
        ([], "syntax", "p", POOL, False),
        *(
            (pool(**options), "bad-amount", "p.levels", POOL, True)
            for options in ({}, {"amount": 1}, {"amount": ["a"]})
        ),
        ({"levels": {}}, "syntax", "p.levels", POOL, False),
        (pool("a", shuffle="True"), "syntax", "p.shuffle", POOL, True),
        (pool("a", eliminate=None), "syntax", "p.eliminate", POOL, False),
        (pool(7, "a"), "syntax", "p.levels[0]", ENTRY, True),
        (pool({"name": "a"}), "syntax", "p.levels[0].type", ENTRY, True),
        (pool(level("")), "syntax", "p.levels[0].name", ENTRY, False),
        (pool(level("a", type="Level")), "syntax", "p.levels[0].type", ENTRY, True),
        (pool(level("a", type="video")), "syntax", "p.levels[0].type", ENTRY, False),
        *((pool("a", amount=n), "bad-amount", "p.amount", POOL, True) for n in (0, 2, "1", "All")),
        *((pool("a", amount=n), "bad-amount", "p.amount", POOL, False) for n in (True, 0.5, [])),
        (pool("a", amount=[1]), "bad-amount", "p.amount", POOL, False),
        (pool([A, B], amount=["a", "b"]), "bad-amount", "p.amount", POOL, False),
        (pool([A], amount=["a"], eliminate=False), "bad-group", "p.eliminate", POOL, True),
        (pool("a", amount=["a"]), "bad-group", "p.levels[0]", ENTRY, True),
        (pool([A, B]), "bad-group", "p.levels[0]", ENTRY, True),
        (pool([A], [A, B], amount=["a", "b"]), "bad-group", "p.levels[0]", ENTRY, True),
        (pool([level("a", group="A")], amount=["a"]), "bad-group", "p.levels[0]", ENTRY, True),
        (pool([A, SPARE], amount=["a"]), "bad-group", "p.levels[0]", ENTRY, True),
        (pool([A], [A, B], amount=["a", "a"]), "bad-group", "p.levels[0]", ENTRY, True),
        (pool([], amount=["a"]), "bad-group", "p.levels[0]", ENTRY, False),
        (pool([A, A], amount=["a"]), "bad-group", "p.levels[0][1].group", SECOND_VARIANT, False),
        (
            pool([A, level("a")], amount=["a"]),
            "bad-group",
            "p.levels[0][1].group",
            SECOND_VARIANT,
            False,
        ),
        (
            pool([A, level("A", group="b")], [A, B], amount=["a", "b"]),
            "missing-level",
            "p.levels[0][1].name",
            SECOND_VARIANT,
            True,
        ),
    ],
)
def test_fault_has_its_code_path_subject_and_fix(faulty, code, path, subject, has_fix, folder):
    level_list = list_of(p=faulty)
    [problem] = review(level_list, folder).problems
    assert (problem.code, problem.is_error, problem.subjects) == (code, True, (subject,))
    assert problem.message.startswith(f"{path}: ")
    fix = problem.quick_fix
    assert bool(fix) == has_fix
    assert not fix or review(fix.apply(level_list), folder).problems == []


def test_all_problems_come_at_once_each_on_its_line(folder):
    text = "\n" + text_of(p=pool("gone", amount=9, shuffle=2), q=pool([A]))
    problems = review(LevelList.from_bytes(text.encode()), folder).problems
    assert [(p.code, text.splitlines()[p.line - 1].strip()) for p in problems] == [
        ("bad-amount", '"amount": 9,'),
        ("syntax", '"shuffle": 2,'),
        ("missing-level", '"name": "gone",'),
        ("bad-group", "["),
    ]


def test_repeated_pool_and_repeated_key_are_reported(folder):
    level_list = LevelList.from_bytes(
        b'{"p": {"levels": X}, "p": {"levels": 1, "levels": X}}'.replace(
            b"X", b'[{"name": "a", "type": "level"}]'
        )
    )
    hidden, repeated = review(level_list, folder).problems
    assert (hidden.subjects, repeated.subjects) == ((PoolKey(0),), (PoolKey(1),))
    assert review(repeated.quick_fix.apply(level_list), folder).problems == [hidden]


@pytest.mark.parametrize(
    "name",
    [
        "low/café.txt",
        "LOW/Café.txt",
        "low\\Café.txt",
        "low/Caf%C3%A9.txt",
        "low/Café",
        "/low/Cafe\u0301.txt ",
    ],
)
def test_name_that_is_spelt_another_way_is_missing_and_fixed(name, folder):
    level_list = list_of(p=pool(name))
    [problem] = review(level_list, folder).problems
    assert problem.code == "missing-level"
    assert "Did you mean 'low/Café.txt'?" in problem.message
    assert saved(problem.quick_fix.apply(level_list)) == {"p": pool("low/Café.txt")}


def test_missing_levels_key_is_added(folder):
    level_list = list_of(p={})
    [problem] = review(level_list, folder).problems
    assert (problem.code, saved(problem.quick_fix.apply(level_list))) == (
        "syntax",
        {"p": pool()},
    )


def test_bom_is_an_error_whose_fix_changes_nothing_else(folder):
    clean = ("\r\n" + text_of(p=pool("a"))).encode()
    level_list = LevelList.from_bytes(b"\xef\xbb\xbf" + clean)
    [problem] = review(level_list, folder).problems
    assert (problem.code, problem.is_error) == ("encoding", True)
    assert problem.quick_fix.apply(level_list).to_bytes() == clean


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("task#1.txt", "task-1.txt"),
        ("why?", "why-.txt"),
        ("c#/one.txt", "c-/one.txt"),
        ("back\\slash.txt", "back-slash.txt"),
        ("50%25.txt", "50-25.txt"),
        ("b.txt.txt", "b.txt"),
        ("b.txt.", "b.txt"),
        (".txt", "level.txt"),
        ("low/Café.txt.txt", "low/Café-2.txt"),
    ],
)
def test_name_that_the_game_cannot_load_is_fixed_with_a_copy(name, copy, folder):
    data = written(folder / name, lamp(element(3, "GND", 500, 500))).read_bytes()
    level_list = list_of(p=pool(name))
    for label in ("Use a copy", "Name it"):  # The second time, as after Undo, the copy is there.
        [problem] = review(level_list, folder).problems
        fix = problem.quick_fix
        assert (problem.code, fix.label.startswith(label)) == ("missing-level", True)
        fixed = fix.apply(level_list)
        assert (saved(fixed), review(fixed, folder).problems) == ({"p": pool(copy)}, [])
    assert (folder / name).read_bytes() == (folder / copy).read_bytes() == data
    assert (folder / "low/Café.txt").read_bytes() == lamp().encode()


def test_copy_never_replaces_a_file_that_came_meanwhile(folder):
    written(folder / "b#.txt", lamp())
    level_list = list_of(p=pool("b#.txt"))
    [problem] = review(level_list, folder).problems
    written(folder / "b-.txt", "mine")
    with pytest.raises(Refusal, match="not made"):
        problem.quick_fix.apply(level_list)
    assert (folder / "b-.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["100%.txt", "5%x & more+.txt", "für (1).txt", "a.b.txt"])
def test_odd_name_that_the_game_loads_passes(name, folder):
    written(folder / name, lamp())
    assert review(list_of(p=pool(name)), folder).problems == []


def test_typo_gets_a_suggestion_unless_the_list_uses_that_level(folder):
    [problem] = review(list_of(p=pool("low/secnod")), folder).problems
    assert "Did you mean 'low/second'?" in problem.message
    assert problem.quick_fix is None
    [problem] = review(list_of(p=pool("low/secnod", "low/second")), folder).problems
    assert "Did you mean" not in problem.message


@pytest.mark.parametrize(
    "name", ["../outside", "../levels/a", "{}/a", "C:\\a", "low", "a/", "\0", "board.grid.json"]
)
def test_name_of_no_circuit_file_below_the_folder_is_missing(name, folder):
    result = review(list_of(p=pool(name.format(folder))), folder)
    assert ([problem.code for problem in result.problems], result.files) == (["missing-level"], {})


def test_absent_folder_is_named_as_the_cause(tmp_path):
    [problem] = review(list_of(p=pool("a")), tmp_path / "gone").problems
    assert "gone, which does not exist" in problem.message


def test_problems_of_a_level_come_once_and_mark_each_of_its_entries(folder):
    written(folder / "broken", lamp(wire(1, 9)))
    written(folder / "untidy", lamp(element(3, "GND", 2000, 0)))
    problems = review(list_of(p=pool("broken", "untidy", "broken")), folder).problems
    error, *warnings = problems
    assert (error.code, error.place) == ("unknown-id", "broken, line 7")
    assert error.subjects == (EntryKey(0, 0), EntryKey(0, 2))
    assert {(p.is_error, *p.subjects) for p in warnings} == {(False, EntryKey(0, 1))}


def test_levels_are_read_in_the_encoding_given(folder):
    written(folder / "old", lamp().encode("windows-1252"))
    assert "encoding" in review(list_of(p=pool("old")), folder).problems[0].message
    assert review(list_of(p=pool("old")), folder, "windows-1252").problems == []


def test_review_can_be_cancelled(folder):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        review(list_of(p=pool("a")), folder, checkpoint=cancel)


def test_flood_of_problems_is_cut_short(folder):
    assert len(review(list_of(p=pool(*range(3000))), folder).problems) == 1000


def test_levels_folder_is_beside_the_list_unless_one_is_named():
    path = Path("study/levelList.json")
    assert levels_folder(path, None) == Path("study/assets/levels/differentComplexityLevels")
    assert levels_folder(path, Path("mine")) == Path("mine")


def test_level_is_named_by_its_path_below_the_folder(folder):
    (link := folder.parent / "link").symlink_to(folder, target_is_directory=True)
    assert level_name(folder / "low" / "second", folder) == "low/second"
    assert level_name(folder / "a", link) == "a"
    with pytest.raises(Refusal, match="outside"):
        level_name(folder / ".." / "outside", folder)
    with pytest.raises(Refusal, match="no circuit level"):
        level_name(folder / "board.grid.json", folder)

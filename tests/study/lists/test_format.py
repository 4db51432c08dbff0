import json
import random
from difflib import ndiff

import pytest

from hre_studio import formats
from hre_studio.core.problems import LevelError, Refusal
from hre_studio.study.lists import edits, groups
from hre_studio.study.lists.checks import review
from hre_studio.study.lists.draw import draw
from hre_studio.study.lists.level_list import EntryKey, LevelList, PoolKey, VariantKey
from tests.study.lists.samples import level, list_of, pool, saved, slide, text_of, variants
from tests.support.cases import CASES, needs_cases
from tests.support.commands import written

FIRST = PoolKey(0)
POOLS = {
    "p": pool(slide("hello", seconds=1.5), "a", shuffle=True, amount=2, note={"by": ["é", None]}),
    "q": pool(variants("x"), variants("y"), amount=["a", "b"]),
}


def changed_lines(before, after):
    lines = (level_list.to_bytes().decode().splitlines() for level_list in (before, after))
    return [line for line in ndiff(*lines) if line[0] in "+-"]


def test_pools_entries_and_variants_are_read_in_order():
    level_list = list_of(**POOLS)
    plain, grouped = level_list.pools
    assert [(e.name, e.type, e.is_level) for e in plain.entries] == [
        ("hello", "info", False),
        ("a", "level", True),
    ]
    assert (plain.shuffle, plain.amount, plain.groups) == (True, 2, ())
    assert grouped.groups == ("a", "b")
    variant = level_list.find(VariantKey(1, 1, 0))
    assert (variant.name, variant.group) == ("y-a", "a")
    assert level_list.pool_named("q") is grouped
    assert level_list.find(EntryKey(0, 2)) is level_list.find(PoolKey(-1)) is None


def test_absent_options_have_the_games_defaults():
    [p] = list_of(p=pool()).pools
    assert (p.shuffle, p.amount, p.eliminate, p.shuffle_amount) == (False, "all", True, True)


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "\ufeff\r\n { \r\n}\r\n\r\n",
        text_of(**POOLS),
        text_of(**POOLS).replace("\n", "\r"),
        json.dumps(POOLS, separators=(",", ":"), ensure_ascii=False),
        '{"p" :\n{"levels":[ 1.50e0 ,-0,NaN\n,[[ ]],"\\u0041\\/\\ud800"],"levels":7},"p":null}',
    ],
)
def test_unedited_list_saves_the_same_bytes(text, tmp_path):
    path = written(tmp_path / "levelList.json", text)
    path.write_bytes(LevelList.load(path).to_bytes())
    assert path.read_bytes() == text.encode()


@pytest.mark.parametrize("indent", ["\t", 2, 4, None])
@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_edits_follow_the_files_indentation_line_ends_and_bom(indent, bom, newline):
    def as_file(pools):
        return (bom + json.dumps(pools, indent=indent).replace("\n", newline) + newline).encode()

    level_list = LevelList.from_bytes(
        as_file({"p": pool("a"), "q": pool(variants("x"), variants("y"))})
    )
    level_list = edits.insert_levels(edits.add_pool(level_list, "r"), PoolKey(2), 0, ["b", "c"])
    level_list = edits.move_entries(level_list, [EntryKey(0, 0)], PoolKey(2), 1)
    level_list = groups.ungroup(level_list, PoolKey(1))
    assert level_list.to_bytes() == as_file(saved(level_list))


def test_new_entry_takes_one_line_where_its_neighbours_do():
    text = '{\n  "p": {\n    "levels": [\n      { "name": "a", "type": "level" }\n    ]\n  }\n}'
    before = LevelList.from_bytes(text.encode())
    after = edits.insert_levels(before, FIRST, 0, ["b"])
    assert changed_lines(before, after) == ['+       { "name": "b", "type": "level" },']


def test_grouping_and_going_back_restores_the_bytes():
    before = list_of(p=pool("a", slide("s"), amount="all"))
    after = edits.set_amount(edits.set_amount(before, FIRST, ["x", "y"]), FIRST, "all")
    assert after.to_bytes() == before.to_bytes()


def test_new_list_is_written_with_tabs():
    level_list = edits.insert_levels(edits.add_pool(LevelList(), "p"), FIRST, None, ["a"])
    expected = text_of(p=pool("a", shuffle=False, amount="all", eliminate=True))
    assert level_list.to_bytes().decode() == expected


def test_true_and_one_are_different_lists():
    assert list_of(p=pool(shuffle=True)) != list_of(p=pool(shuffle=1))


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"", "syntax", "not valid JSON"),
        (b'{"p": {},}', "syntax", "column"),
        (b"[]", "syntax", "maps names to pools"),
        (b'{"p":' + b"[" * 40 + b"]" * 40 + b"}", "syntax", "nested too deeply"),
        (b"[" * 200_000, "syntax", "nested too deeply"),
        (b'{"p":' + b"9" * 5000 + b"}", "too-large", "digits"),
        (b'{"p":[' + b"0," * 100_000 + b"0]}", "too-large", "100,000"),
        (b"{}" + b" " * 2**22, "too-large", "4 MB"),
        ("{}".encode("utf-16"), "encoding", "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, code, cause):
    with pytest.raises(LevelError, match=cause) as error:
        LevelList.from_bytes(data)
    assert [problem.code for problem in error.value.problems] == [code]


def test_list_that_would_not_open_again_is_not_saved(tmp_path):
    with pytest.raises(LevelError, match="4 MB"):
        edits.insert_levels(list_of(p=pool()), FIRST, 0, ["a" * 2**22]).to_bytes()
    deepest = list_of(p=pool(slide("s", deep=json.loads("[" * 29 + "]" * 29))))
    too_deep = edits.set_amount(deepest, FIRST, ["a"])
    with pytest.raises(LevelError, match="nested too deeply"):
        too_deep.to_bytes()
    assert "nested too deeply" in review(too_deep, tmp_path).problems[0].message


def damaged(value, rng):
    junk = [None, True, 0, 1, 7, 2.0, "", "a", "ALL", "2", "Level", "\0", "\ud800", [], {}, [[]]]
    if rng.random() < 0.04:
        return rng.choice([*junk, ["a"], level("../a"), variants("z", "aa")])
    if isinstance(value, dict):
        return {key: damaged(item, rng) for key, item in value.items() if rng.random() > 0.04}
    return [damaged(item, rng) for item in value] if isinstance(value, list) else value


def test_damaged_list_is_refused_or_else_saves_reviews_fixes_and_draws(tmp_path):
    rng, opened = random.Random(5), 0
    for _ in range(600):
        text = json.dumps(damaged(POOLS, rng), indent=rng.choice([None, 1]))
        if rng.random() < 0.4:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice('{}[]",: \n\\é0') + text[at + rng.randrange(2) :]
        try:
            level_list = LevelList.from_bytes(text.encode())
        except LevelError as error:
            assert all(problem.message for problem in error.problems)
            continue
        opened += 1
        assert level_list.to_bytes() == text.encode()
        problems = review(level_list, tmp_path).problems
        for problem in problems:
            assert problem.line and level_list.find(*problem.subjects)
            if fix := problem.quick_fix:
                assert LevelList.from_bytes(fix.apply(level_list).to_bytes()) != level_list
        for each in level_list.pools:
            try:
                draw([each], 1)
            except Refusal:
                assert any(problem.subjects[0].pool == each.key.pool for problem in problems)
    assert opened > 300


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("study.JSON", "{}", True),
        ("study.json", "{ broken", True),
        ("board.json", '{"format" : "HRE-grid", broken', False),
        ("board.json", '{"format": "hre-grid"}'.encode("utf-16"), False),
        ("board.Grid.json", "{}", False),
        ("level.txt", "{}", False),
    ],
)
def test_named_json_is_a_list_unless_it_is_a_grid(name, content, expected, tmp_path):
    assert (formats.of_named(written(tmp_path / name, content)) is formats.LEVEL_LIST) == expected


def test_in_a_folder_only_the_games_name_is_a_list(tmp_path):
    assert formats.of_found(tmp_path / "LEVELLIST.json") is formats.LEVEL_LIST
    assert not formats.of_found(tmp_path / "levelList2.json")


@needs_cases
def test_real_list_saves_unchanged_and_an_edit_changes_only_its_lines():
    path = CASES / "reversim" / "levelList.json"
    before = LevelList.load(path)
    assert before.to_bytes() == path.read_bytes()
    after = edits.set_flag(before, FIRST, "shuffle", True)
    assert changed_lines(before, after) == ['- \t\t"shuffle": false,', '+ \t\t"shuffle": true,']
    for each in before.pools:
        added = changed_lines(before, edits.insert_levels(before, each.key, 0, ["new"]))
        assert [line[0] for line in added] == ["+"] * 4

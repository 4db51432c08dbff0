import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hre_studio.core.problems import Refusal
from hre_studio.study.lists import edits, groups
from hre_studio.study.lists.level_list import (
    FLAG_DEFAULTS,
    EntryKey,
    LevelList,
    PoolKey,
    VariantKey,
)
from tests.study.lists.samples import level, list_of, pool, saved, slide, variants

P, Q, G = PoolKey(0), PoolKey(1), PoolKey(2)
STUDY = list_of(
    p=pool(*"abcd"), q=pool("e"), g=pool(variants("x"), variants("y"), amount=["a", "b"])
)


def names(level_list, key):
    return " ".join(leaf.name for leaf in level_list.find(key).leaves())


def test_pools_are_added_renamed_moved_and_removed():
    level_list = edits.rename_pool(edits.add_pool(STUDY, "new", 1), P, "first")
    assert list(saved(level_list)) == ["first", "new", "q", "g"]
    level_list = edits.remove(edits.move_pool(level_list, P, 3), [P])
    assert list(saved(level_list)) == ["q", "first", "g"]
    assert [edits.fresh_pool_name(STUDY, stem) for stem in "pz"] == ["p_2", "z"]


def test_levels_and_slides_are_inserted_at_an_index():
    level_list = edits.insert_levels(STUDY, Q, 0, ["m", "n"])
    level_list = edits.insert_levels(level_list, Q, None, ["bye"], "info")
    assert saved(level_list)["q"] == pool("m", "n", "e", slide("bye"))


@pytest.mark.parametrize(
    ("moved", "index", "expected"),
    [([0], 3, "b c a d"), ([3], 0, "d a b c"), ([2, 0], None, "b d a c"), ([1, 2], 2, "a b c d")],
)
def test_entries_move_to_the_gap_that_they_are_dropped_in(moved, index, expected):
    keys = [EntryKey(0, at) for at in moved]
    level_list = edits.move_entries(STUDY, keys, P, index)
    assert names(level_list, P) == expected
    arrived = [level_list.find(key).name for key in edits.keys_after_move(STUDY, keys, P, index)]
    assert arrived == ["abcd"[at] for at in sorted(moved)]


def test_entries_move_between_pools():
    level_list = edits.move_entries(STUDY, [EntryKey(1, 0), EntryKey(0, 1)], Q, 1)
    assert (names(level_list, P), names(level_list, Q)) == ("a c d", "b e")


def test_entry_gains_variants_in_a_grouped_pool_and_loses_them_outside():
    there = edits.move_entries(STUDY, [EntryKey(1, 0)], G, 0)
    assert saved(there)["g"]["levels"][0] == [level("e", group="a"), level("e", group="b")]
    assert there.pools[2].json == edits.insert_levels(STUDY, G, 0, ["e"]).pools[2].json
    assert edits.move_entries(there, [EntryKey(2, 0)], Q, 0) == STUDY


def test_any_mix_is_removed_and_an_entry_goes_with_its_last_variant():
    gone = [Q, EntryKey(1, 0), EntryKey(0, 1), *(VariantKey(2, *at) for at in [(0, 0), (0, 1)])]
    level_list = edits.remove(STUDY, [*gone, VariantKey(2, 1, 0)])
    assert saved(level_list) == {"p": pool(*"acd"), "g": pool(variants("y", "b"), amount=[*"ab"])}


def test_name_type_and_options_are_set():
    level_list = edits.set_type(edits.set_name(STUDY, EntryKey(1, 0), "hi"), EntryKey(1, 0), "info")
    level_list = edits.set_amount(edits.set_flag(level_list, Q, "shuffle", True), Q, 1)
    assert saved(level_list)["q"] == pool(slide("hi"), shuffle=True, amount=1)


def test_setting_a_default_adds_no_key():
    assert edits.set_amount(edits.set_flag(STUDY, P, "eliminate", True), P, "all") == STUDY


def test_naming_groups_gives_each_entry_its_variants_and_a_spare_one_for_a_repeat():
    edited = edits.set_amount(list_of(p=pool(slide("s"), eliminate=False)), PoolKey(0), list("aba"))
    entry = [slide("s", group=group) for group in ("a", "b", "spare")]
    assert saved(edited) == {"p": pool(entry, eliminate=True, amount=list("aba"))}
    again = edits.insert_levels(edited, PoolKey(0), None, ["t"], "info")
    assert [len(entry.variants) for entry in again.pools[0].entries] == [3, 3]


def test_group_that_is_no_longer_named_loses_only_variants_that_are_copies():
    copies = [slide("s", group=group) for group in "ab"]
    level_list = list_of(p=pool(variants("x"), copies, amount=["a", "b"]))
    assert names(edits.set_amount(level_list, PoolKey(0), ["b"]), PoolKey(0)) == "x-a x-b s"


def test_pool_is_made_plain_with_all_its_variants_or_with_one_group():
    assert saved(edits.set_amount(STUDY, G, 3))["g"] == pool("x-a", "x-b", "y-a", "y-b", amount=3)


def test_group_is_renamed_in_the_amount_and_the_variants():
    entries = ([level(f"{n}-a", group="a"), level(f"{n}-b", group="c")] for n in "xy")
    assert saved(groups.rename_group(STUDY, G, "b", "c"))["g"] == pool(*entries, amount=["a", "c"])


def test_variant_that_takes_a_used_group_swaps_with_its_holder():
    entry = saved(groups.set_group(STUDY, VariantKey(2, 0, 0), "b"))["g"]["levels"][0]
    assert entry == [level("x-a", group="b"), level("x-b", group="a")]


@pytest.mark.parametrize(
    ("edit", "args", "reason"),
    [
        (edits.add_pool, ["q"], "already has a pool"),
        (edits.rename_pool, [P, " "], "needs a name"),
        (edits.remove, [[EntryKey(0, 9)]], "no longer"),
        (edits.insert_levels, [PoolKey(9), 0, ["a"]], "no longer"),
        (edits.move_entries, [[EntryKey(2, 0)], P, 0], "has no groups"),
        (edits.set_name, [EntryKey(2, 0), "a"], "list of variants"),
        (edits.set_type, [EntryKey(0, 0), "levle"], "Did you mean level"),
        (edits.set_flag, [G, "eliminate", False], "never draws an entry twice"),
        (edits.set_amount, [P, 5], "has 4 entries"),
        (edits.set_amount, [P, 0], "from 1"),
        (edits.set_amount, [P, "some"], "a number"),
        (edits.set_amount, [P, []], "at least one group"),
        (groups.rename_group, [G, "a", "b"], "already has a group"),
    ],
)
def test_impossible_edit_is_refused_with_the_reason(edit, args, reason):
    with pytest.raises(Refusal, match=reason):
        edit(STUDY, *args)


@pytest.mark.parametrize("faulty", [7, {"levels": "precious"}])
def test_faulty_pool_is_not_overwritten(faulty):
    with pytest.raises(Refusal):
        edits.insert_levels(list_of(p=faulty), P, 0, ["a"])


KEEPSAKES = list_of(
    p=pool(slide("keep-1", url="keep-2"), level("a", note=["keep-3"]), ["keep-4"], by="keep-5"),
    q=pool([slide("keep-6", group="a"), level("b", group="b", n="keep-7")], amount=["a", "b"]),
    r={"levels": "keep-8"},
    s="keep-9",
)
places = st.integers(0, 3)
pools = st.builds(PoolKey, places)
entries = st.builds(EntryKey, st.integers(0, 1), places)
variant_keys = st.builds(VariantKey, st.integers(0, 1), places, st.integers(0, 1))
words = st.sampled_from(["a", "b", "c", "", 'é"\n', "\ud800"])


def rename_level(level_list, key, name):
    entry = level_list.find(key)
    return edits.set_name(level_list, key, name) if entry and entry.is_level else level_list


def remove_what_was_added(level_list, key):
    is_new = "keep" not in repr(level_list.find(key))
    return edits.remove(level_list, [key]) if is_new else level_list


steps = st.one_of(
    st.tuples(st.just(edit), *arguments)
    for edit, *arguments in [
        (edits.add_pool, words, places),
        (edits.rename_pool, pools, words),
        (edits.move_pool, pools, places),
        (edits.insert_levels, pools, places, st.lists(words, max_size=2)),
        (edits.move_entries, st.lists(entries, max_size=2), pools, places),
        (edits.set_flag, pools, st.sampled_from(list(FLAG_DEFAULTS)), st.booleans()),
        (edits.set_amount, pools, st.just("all") | places | st.lists(words, max_size=3)),
        (edits.set_type, entries | variant_keys, st.just("text")),
        (groups.set_group, variant_keys, words),
        (groups.rename_group, pools, words, words),
        (groups.ungroup, pools),
        (rename_level, entries | variant_keys, words),
        (remove_what_was_added, pools | entries | variant_keys),
    ]
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(steps, min_size=4, max_size=14))
def test_any_edits_keep_slides_and_unknown_keys_and_the_result_reopens(steps):
    level_list = KEEPSAKES
    for edit, *arguments in steps:
        with suppress(Refusal):
            level_list = edit(level_list, *arguments)
    data = level_list.to_bytes()
    assert LevelList.from_bytes(data) == level_list
    assert LevelList.from_bytes(data).to_bytes() == data
    content = json.dumps(json.loads(data))
    assert all(f"keep-{number}" in content for number in range(1, 10))


@pytest.mark.parametrize("amount", [1, ["a", "b"]])
def test_slide_is_refused_where_it_would_be_drawn_in_place_of_a_level(amount):
    level_list = list_of(p=pool(*"xy"), q=pool(slide("s")))
    level_list = edits.set_amount(level_list, PoolKey(0), amount)
    with pytest.raises(Refusal, match="a pool of its own"):
        edits.insert_levels(level_list, PoolKey(0), 0, ["hello"], "info")
    with pytest.raises(Refusal, match="a pool of its own"):
        edits.move_entries(level_list, [EntryKey(1, 0)], PoolKey(0), 0)

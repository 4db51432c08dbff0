from collections import Counter
from itertools import permutations

import pytest

from hre_studio.core.problems import Refusal
from hre_studio.study.lists.draw import draw
from hre_studio.study.lists.level_list import LevelList
from tests.study.lists.samples import list_of, pool, slide, variants
from tests.support.cases import CASES, needs_cases

GROUPED = variants("x"), variants("y"), variants("z")


def outcomes(*entries, **options):
    [drawn] = list_of(p=pool(*entries, **options)).pools
    return Counter(tuple(entry.name for entry in draw([drawn], seed)) for seed in range(600))


@pytest.mark.parametrize("eliminate", [True, False])
def test_unshuffled_pool_gives_its_first_entries_in_order(eliminate):
    assert set(outcomes(*"abc", eliminate=eliminate)) == {("a", "b", "c")}
    assert set(outcomes(*"abc", amount=2, eliminate=eliminate)) == {("a", "b")}


def test_shuffle_is_fair_and_takes_in_the_slides():
    counts = outcomes("a", "b", slide("s"), shuffle=True, amount=2)
    assert set(counts) == set(permutations("abs", 2))
    assert all(70 < count < 130 for count in counts.values())


def test_one_draw_never_repeats_an_entry():
    assert set(outcomes(*"ab", shuffle=True, eliminate=False)) == {("a", "b"), ("b", "a")}


def phase(level_list, names, seed=0):
    pools = [level_list.pool_named(name) for name in names]
    return " ".join(entry.name for entry in draw(pools, seed))


def test_pool_that_is_named_again_has_what_the_last_draw_left():
    level_list = list_of(
        p=pool(*"abcde", amount=2),
        k=pool(*"xyz", amount=2, eliminate=False),
        s=pool(*"abcd", amount=2, shuffle=True),
        g=pool(*GROUPED, variants("w"), amount=["a", "b"], shuffle_amount=False),
    )
    assert phase(level_list, "pkpk") == "a b x y c d x y"
    assert phase(level_list, "p") == "a b"
    assert phase(level_list, "gg") == "x-a y-b z-a w-b"
    orders = {phase(level_list, "ss", seed) for seed in range(400)}
    assert orders == set(map(" ".join, permutations("abcd")))


@pytest.mark.parametrize(
    "used_up", [pool("a"), pool(*"abc", amount=2), pool(*GROUPED, amount=["a", "b"])]
)
def test_pool_that_is_used_up_within_the_phase_is_refused(used_up):
    with pytest.raises(Refusal, match="cannot be drawn again"):
        phase(list_of(p=used_up), "pp")


def test_each_group_name_draws_its_variant_of_an_entry_of_its_own():
    with_spares = (variants(stem, "abc") for stem in "xyz")
    in_order = outcomes(*with_spares, amount=["b", "a", "b"], shuffle_amount=False)
    assert set(in_order) == {("x-b", "y-a", "z-b")}
    assert set(outcomes(*GROUPED, amount=["a", "b"])) == {("x-a", "y-b"), ("x-b", "y-a")}
    shuffled = outcomes(*GROUPED, amount=["a", "b"], shuffle=True, shuffle_amount=False)
    assert set(shuffled) == {(f"{one}-a", f"{two}-b") for one, two in permutations("xyz", 2)}


def test_drawn_entries_tell_slides_and_lead_back_to_the_list():
    level_list = list_of(p=pool(slide("s"), "a"))
    drawn = draw([level_list.pools[0]], 0)
    assert [entry.type for entry in drawn] == ["info", "level"]
    assert [level_list.find(entry.key) for entry in drawn] == drawn


def test_seed_repeats_a_draw_but_pools_are_not_shuffled_alike():
    same = pool(*"abcdefgh", shuffle=True)
    p, q = list_of(p=same, q=same).pools
    assert draw([p], 7) == draw([p], 7) != draw([p], 8)
    assert [entry.name for entry in draw([p], 7)] != [entry.name for entry in draw([q], 7)]


@pytest.mark.parametrize(
    "broken",
    [
        pool("a", amount=2),
        pool("a", shuffle="no"),
        pool(*GROUPED),
        pool(*GROUPED, amount=["c"]),
        pool(*GROUPED, amount=["a"], eliminate=False),
        pool(*GROUPED, amount=["a"]),
        pool(*GROUPED, amount=["a", "b", "a"]),
        pool(),
        {},
    ],
)
def test_broken_pool_is_refused(broken):
    with pytest.raises(Refusal, match=r"The pool 'p' cannot be drawn\. [A-Z]"):
        draw([list_of(p=broken).pools[0]], 0)


@needs_cases
def test_every_real_pool_gives_each_of_its_entries_once():
    for real in LevelList.load(CASES / "reversim" / "levelList.json").pools:
        assert sorted(entry.key for entry in draw([real], 3)) == [e.key for e in real.entries]

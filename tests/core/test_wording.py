from hre_studio.core.wording import counted, first_few, listed, quoted, suggestion, with_article


def test_nouns_agree_with_their_number():
    assert [counted(n, "wire") for n in (0, 1, 1200)] == ["0 wires", "1 wire", "1,200 wires"]
    assert counted(2, "switch", "switches") == "2 switches"


def test_lists_read_as_prose():
    assert [listed(range(n)) for n in (1, 2, 3)] == ["0", "0 and 1", "0, 1 and 2"]


def test_quoted_text_is_short_and_shows_control_characters():
    assert quoted("a\tb") == r"'a\tb'"
    assert len(quoted("x" * 10_000)) < 50


def test_near_miss_gets_a_suggestion_and_a_far_one_all_choices():
    assert suggestion("GREN", ["green", "blue"]) == "Did you mean green?"
    assert suggestion("xyz", ["green", "blue"]) == "Use green or blue."


def test_long_list_ends_in_others():
    assert first_few("abc") == "a, b and c"
    assert first_few("abcd", joint="or") == "a, b, c or others"


def test_article_follows_the_first_sound():
    nouns = "bulb", "or-gate", "ISCAS netlist", "SVG picture"
    assert [with_article(noun).split()[0] for noun in nouns] == ["a", "an", "an", "an"]

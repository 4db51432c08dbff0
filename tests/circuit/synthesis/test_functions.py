from itertools import product
from random import Random

import pytest

from hre_studio.circuit.synthesis import FunctionError, parse
from hre_studio.core.problems import Refusal


def expression(rng, depth):
    if not depth:
        return rng.choice("abcabc01")
    inner = rng.choice("&|^").join(expression(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice(["{}", "{}", "({})", "!({})", "~{}", " !!{} "]).format(inner)


def test_operators_bind_as_in_python():
    for seed in range(200):
        text = expression(Random(seed), 4)
        code = compile(text.replace("!", "~").strip(), "", "eval")
        rows = (dict(zip("abc", row, strict=True)) for row in product((0, 1), repeat=3))
        expected = "".join(str(eval(code, row) & 1) for row in rows)
        assert parse([text, "a & b & c"], []).tables[0] == expected, text


@pytest.mark.parametrize(
    ("texts", "variables"),
    [
        (["x10 & x2 & B & a"], ("a", "B", "x2", "x10")),
        (["0001 0111"], ("a", "b", "c")),
        (["0001_0111", "c"], ("a", "b", "c")),
        (["0110", "tür & licht"], ("licht", "tür")),
    ],
)
def test_variables_are_in_the_order_of_their_names(texts, variables):
    assert parse(texts, []).variables == variables


def test_name_may_have_more_digits_than_python_reads_as_a_number():
    name = "x" + "1" * 5000
    assert parse([f"F({name}) = 01"], []).variables == (name,)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("a & ", 4, "missing at the end"),
        ("a & & b", 5, "missing before '&'"),
        ("a % b", 3, "'%' means nothing"),
        ("a 1", 3, "operator is missing"),
        ("(a | b]", 7, ") is missing"),
        ("a ? b", 6, ": is missing"),
        ("a - b", 3, "'-' means nothing"),
        ("a // b", 3, "'/' means nothing"),
        ("a & 2", 5, "no constant"),
        ("maj(a, b)", 1, "unknown operator"),
        ("f(a, b)", 4, "out of place"),
        ("nand(a)", 7, "two or more inputs"),
        (r"a \frac b", 3, "frac' means nothing"),
        ("F = a; G = b", 6, "of its own"),
        ("F' = a", 4, "Only a name"),
        ("F(a, a) = a", 3, "each variable once"),
        ("F(a, b) = a & c", 15, "not among the variables"),
        ("F(a, b) = m(4)", 13, "the last row is 3"),
        ("F(a, b) = 01", None, "takes 4 digits"),
        ("m(1, 2) + d(2)", 13, "both a term and a don't-care"),
        ("m(1, 2) + a", 9, "Only don't-cares"),
        ("m(01, 10)", 3, "decimal"),
        ("m(3-1)", 3, "lower number"),
        ("m(1, 65536)", 6, "the last row is 65535"),
        ("“a & b”", 1, "curly quote"),
        ("a & \u2018b\u2019", 5, "curly quote"),
        ("'a & b'", 1, "The quote ' means nothing"),
        ("a &\u200b b", 4, "zero width space"),
        ("a \u2013> b", 3, "en dash"),
        ("(a | b", 7, ") is missing"),
        ("a | b)", 6, "closes no bracket"),
        ("a &\n $", 6, "means nothing"),
        ("  ", 1, "Type an expression"),
        ("0120", 3, "only the digits 0 and 1"),
        ("011", None, "2 or 4"),
        ("|".join("abcdefghijklmnopq"), 33, "'q' is one variable too many"),
        pytest.param("a|" * 3000 + "a", 4001, "4,000 characters", id="long"),
    ],
)
def test_error_names_the_function_and_the_column(text, column, cause):
    with pytest.raises(FunctionError) as caught:
        parse(["a"], [text])
    error = caught.value
    assert (error.index, error.column) == (1, column)
    assert str(error).startswith(f"Danger sign 1, column {column}:" if column else "Danger sign 1:")
    assert cause in str(error)


def test_table_must_fit_the_other_functions():
    with pytest.raises(FunctionError, match="about a, b and c, which takes 8 digits"):
        parse(["0110", "a & b & c"], [])


def test_deep_nesting_does_not_recurse():
    assert parse(["!(" * 1301 + "a" + ")" * 1301], []).tables == ("10",)


def test_no_function_is_refused():
    with pytest.raises(Refusal, match="Give a function"):
        parse([], [])

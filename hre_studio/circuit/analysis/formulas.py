"""Writes each objective as a short formula over its switches, such as `s3 & !(s4 | s5)`.

`s4` is 1 if switch 4 is closed. `!`, `&`, `|` and `^` are not, and, or and xor. In a formula that
is shortened, `g17` stands for element 17's output, and `…` for more inputs.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hre_studio.circuit.analysis.truth_tables import (
    TruthTable,
    all_rows,
    cofactors,
    columns,
    support,
)
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.engine import Operation, compile_level
from hre_studio.core.cancel import Checkpoint, never_cancel

MAX_LENGTH = 160
MAX_MINIMISED_SWITCHES = 8
"""Only the switches on which the objective depends count."""
MAX_MINIMISED_OBJECTIVES = 32


class _Term(NamedTuple):
    body: str
    operator: str = ""
    negated: bool = False

    def inverse(self) -> "_Term":
        return self._replace(negated=not self.negated)

    def inside(self, operator: str) -> str:
        """Writes the term as an operand, in brackets if its operator is another."""
        bare = not self.operator or (self.operator == operator and not self.negated)
        return "!" * self.negated + (self.body if bare else f"({self.body})")

    @property
    def text(self) -> str:
        return "0" if self == _FALSE else self.inside(self.operator)


_TRUE = _Term("1")
_FALSE = _TRUE.inverse()


def formulas(
    level: Level, table: TruthTable | None, checkpoint: Checkpoint = never_cancel
) -> dict[int, str]:
    """Returns each objective's formula: minimised if its table is small, else gate by gate."""
    terms: dict[int, _Term] = {}
    for step in compile_level(level).steps:
        checkpoint()
        terms[step.id] = _of_step(step, terms)
    found = {id_: terms[id_].text for id_ in level.objectives}
    if table is not None:
        for id_ in level.objectives[:MAX_MINIMISED_OBJECTIVES]:
            checkpoint()
            if len(support(table.outputs[id_], len(table.switches))) <= MAX_MINIMISED_SWITCHES:
                short = _Minimiser(table.switches).term(table.outputs[id_]).text
                if len(short) <= MAX_LENGTH and _cost(short) <= _cost(found[id_]):
                    found[id_] = short
    return found


def _cost(text: str) -> tuple[bool, int]:
    """Rates a formula: whether it is shortened, and then its number of literals."""
    return "g" in text or "…" in text, text.count("s")


def _joined(operator: str, terms: Iterable[_Term]) -> _Term:
    """Joins terms, and drops constants and repeats. An xor must have neither."""
    neutral = _TRUE if operator == "&" else _FALSE
    operands = [term for term in dict.fromkeys(terms) if term != neutral]
    if neutral.inverse() in operands:
        return neutral.inverse()
    if len(operands) < 2:
        return operands[0] if operands else neutral
    return _Term(f" {operator} ".join(term.inside(operator) for term in operands), operator)


def _of_step(step: Operation, terms: Mapping[int, _Term]) -> _Term:
    operator = "&" if step.needs_all or step.is_switch else "|"
    own = [_Term(f"s{step.id}")] if step.is_switch else []
    operands = {id_: terms[id_] for id_ in step.inputs} if step.inputs or not own else {0: _FALSE}
    term = _joined(operator, [*operands.values(), *own])
    room = MAX_LENGTH - len("!()")
    if (excess := len(term.body) - room) > 0:
        for id_ in sorted(operands, key=lambda id_: -len(operands[id_].body)):
            saved = len(operands[id_].inside(operator)) - len(f"g{id_}")
            if excess > 0 and saved > 0 and operands[id_].operator:
                operands[id_] = _Term(f"g{id_}")
                excess -= saved
        term = _joined(operator, [*operands.values(), *own])
    if len(term.body) > room:
        term = _cut(operator, [*operands.values(), *own], room)
    return term.inverse() if step.inverted else term


def _cut(operator: str, operands: Sequence[_Term], room: int) -> _Term:
    kept = _joined(operator, [])
    for operand in operands:
        if len(_joined(operator, [kept, operand, _Term("…")]).body) > room:
            break
        kept = _joined(operator, [kept, operand])
    return _joined(operator, [kept, _Term("…")])


def _factored(groups: list[list[_Term]], outer: str, inner: str) -> _Term:
    """Takes the commonest literal out of its groups. It recurses once for each literal."""
    counts = Counter(literal for group in groups for literal in group)
    if max(counts.values(), default=0) < 2:
        return _joined(outer, (_joined(inner, group) for group in groups))
    [(common, _)] = counts.most_common(1)
    having = [[other for other in group if other != common] for group in groups if common in group]
    lacking = [group for group in groups if common not in group]
    shared = _joined(inner, [common, _factored(having, outer, inner)])
    return _joined(outer, [shared, _factored(lacking, outer, inner)])


class _Minimiser:
    """Minimises a truth table. It recurses once a switch, up to `MAX_MINIMISED_SWITCHES`."""

    def __init__(self, switches: tuple[int, ...]) -> None:
        self._switches, self._ones = len(switches), all_rows(len(switches))
        self._names = [_Term(f"s{id_}") for id_ in switches]

    def term(self, table: int) -> _Term:
        if not (used := support(table, self._switches)):
            return _TRUE if table else _FALSE
        for at in used:
            (if_open, if_closed), name = cofactors(table, at, self._switches), self._names[at]
            for literal, met, unmet in (
                (name, if_closed, if_open),
                (name.inverse(), if_open, if_closed),
            ):
                if not unmet:
                    return _joined("&", [literal, self.term(met)])
                if met == self._ones:
                    return _joined("|", [literal, self.term(unmet)])
            if if_open ^ if_closed == self._ones:
                return _joined("^", [name, self.term(if_open)])
        products, _ = self._cover(table, table, used)
        sums, _ = self._cover(table ^ self._ones, table ^ self._ones, used)
        return min(
            _factored(products, "|", "&"),
            _factored([[literal.inverse() for literal in cube] for cube in sums], "&", "|"),
            key=lambda term: _cost(term.body),
        )

    def _cover(self, must: int, may: int, left: Sequence[int]) -> tuple[list[list[_Term]], int]:
        """Returns Minato and Morreale's irredundant sum of products, and the rows it covers."""
        if not must:
            return [], 0
        if may == self._ones:
            return [[]], may
        at, *rest = left
        must0, must1 = cofactors(must, at, self._switches)
        may0, may1 = cofactors(may, at, self._switches)
        cubes0, rows0 = self._cover(must0 & ~may1, may0, rest)
        cubes1, rows1 = self._cover(must1 & ~may0, may1, rest)
        cubes, rows = self._cover(must0 & ~rows0 | must1 & ~rows1, may0 & may1, rest)
        name, column = self._names[at], columns(self._switches)[~at]
        cubes = [*([name, *c] for c in cubes1), *([name.inverse(), *c] for c in cubes0), *cubes]
        return cubes, rows | rows0 & ~column | rows1 & column

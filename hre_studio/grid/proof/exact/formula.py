"""Builds a formula in a SAT solver from gates, by the Tseitin transformation."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from pysat.solvers import Solver  # type: ignore[import-untyped]

from hre_studio.core.budget import TooComplex

Bit = int
"""A literal. Its negative is its negation."""
Unary = list[Bit]
"""A number, whose bit k holds if it is more than k."""

TRUE, FALSE = 1, -1
_PROPAGATIONS_PER_SLICE = 300_000
_PROPAGATIONS_PER_CLAUSE = 10
"""So many take as long as adding a clause."""
_MOST_LITERALS = 6_000_000
"""They take a few hundred megabytes, with the gates."""


class Cnf:
    """A formula that can grow between searches. Constants are folded, and equal gates shared."""

    def __init__(self) -> None:
        self._solver = Solver("glucose4", bootstrap_with=[[TRUE]])
        self._last, self._clauses, self._literals = TRUE, 0, 0
        self._gates: dict[frozenset[Bit], Bit] = {}

    @property
    def work(self) -> int:
        """Grows with the time taken, but repeatably."""
        propagations: int = self._solver.accum_stats()["propagations"]
        return self._clauses + propagations // _PROPAGATIONS_PER_CLAUSE

    def solve(self, *assumed: Bit) -> bool | None:
        """Searches for a moment, and returns None if that does not decide it."""
        self._solver.prop_budget(_PROPAGATIONS_PER_SLICE)
        # Expecting an interrupt releases the GIL, and leaves Ctrl+C to Python.
        answer: bool | None = self._solver.solve_limited(assumed, expect_interrupt=True)
        return answer

    def model(self) -> set[Bit]:
        return set(self._solver.get_model())

    def new(self) -> Bit:
        self._last += 1
        return self._last

    def require(self, *bits: Bit) -> None:
        """Requires one of the bits to hold. Raises `TooComplex` once the formula is too large."""
        if TRUE not in bits:
            self._clauses, self._literals = self._clauses + 1, self._literals + len(bits)
            if self._literals > _MOST_LITERALS:
                raise TooComplex
            self._solver.add_clause(bits)

    def require_equal(self, a: Bit, b: Bit, unless: Bit = FALSE) -> None:
        self.require(-a, b, unless)
        self.require(a, -b, unless)

    def one_of(self, count: int) -> list[Bit]:
        """Returns new bits of which exactly one holds."""
        bits = [self.new() for _ in range(count)] if count != 1 else [TRUE]
        self.require(FALSE, *bits)
        for a, b in combinations(bits, 2):
            self.require(-a, -b)
        return bits

    def all(self, *bits: Bit) -> Bit:
        if FALSE in bits:
            return FALSE
        inputs = frozenset(bits) - {TRUE}
        if len(inputs) < 2:
            return next(iter(inputs), TRUE)
        if not (gate := self._gates.get(inputs)):
            gate = self._gates[inputs] = self.new()
            self.require(gate, *(-bit for bit in inputs))
            for bit in inputs:
                self.require(-gate, bit)
        return gate

    def any(self, *bits: Bit) -> Bit:
        return -self.all(*(-bit for bit in bits))

    def differ(self, a: Bit, b: Bit) -> Bit:
        return self.any(self.all(a, -b), self.all(-a, b))

    def select(self, cases: Iterable[tuple[Bit, Bit]]) -> Bit:
        """Returns the value of the one case whose condition holds."""
        possible = [case for case in cases if case[0] != FALSE]
        values = {value for _, value in possible}
        if len(values) == 1:
            return values.pop()
        chosen = self.new()
        for condition, value in possible:
            self.require_equal(chosen, value, -condition)
        # These follow from the above, but let the solver conclude sooner.
        self.require(-chosen, *(condition for condition, value in possible if value != FALSE))
        return chosen

    def sum(self, numbers: Iterable[Sequence[Bit]], most: int) -> Unary:
        """Adds unary numbers. A sum above `most` counts as `most`."""
        total: Unary = []
        for number in numbers:
            a, b = [TRUE, *total], [TRUE, *(bit for bit in number if bit != FALSE)]
            total = [
                self.any(*(self.all(a[k - j], b[j]) for j in range(len(b)) if 0 <= k - j < len(a)))
                for k in range(1, min(len(a) + len(b) - 2, most) + 1)
            ]
        return total


def exceeds(number: Unary, value: int) -> Bit:
    return number[value] if value < len(number) else FALSE

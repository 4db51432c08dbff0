"""Generates a series of levels: searches for circuits, and lays each out, until there are enough.

Both functions raise `Refusal` at once for what can be ruled out beforehand. Their iterators raise
`Exhausted` if the search gives up. The levels `beside` which the new ones will lie are not made
again. `twins` is one of `TWIN_KINDS`. With `goes_on`, more than `count` levels may be taken.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from random import Random

from hre_studio.circuit.generation.constraints import Constraints, check_count
from hre_studio.circuit.generation.disguises import DisguiseChooser
from hre_studio.circuit.generation.drafts import Draft, Generated, laid_out
from hre_studio.circuit.generation.local_search import Filter, NetworkSearch
from hre_studio.circuit.generation.puzzles import PuzzleSearch
from hre_studio.circuit.generation.starts import with_losing_start
from hre_studio.circuit.generation.twins import require_plain
from hre_studio.circuit.generation.variation import VariantSearch
from hre_studio.circuit.model.level import Level
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.parallel import ordered_map
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted

_MOST_FAILED_LAYOUTS = 4
"""The search gives up after so many circuits in a row without a flawless layout."""
_EFFORT = 0.5
"""Of the layout. Twice as much saves about one crossing in twelve."""

Levels = Generator[Generated, None, None]


class Exhausted(Refusal):
    """Is raised when the search gives up. The levels yielded before it are sound."""


def generate(
    constraints: Constraints,
    count: int,
    seed: int,
    *,
    twins: str | None = None,
    never_starts_solved: bool = False,
    beside: Sequence[Level] = (),
    goes_on: bool = False,
    checkpoint: Checkpoint = never_cancel,
) -> Levels:
    """Yields flawless levels, no two of which are equivalent."""
    constraints.validate()
    check_count(count)
    if twins and (constraints.camouflaged or constraints.covert):
        raise Refusal(
            "Twins are made of levels without obfuscated gates, such as the class medium."
        )
    search = partial(PuzzleSearch, constraints)
    return _Series(search, seed, twins, never_starts_solved, checkpoint).levels(
        count, beside, goes_on
    )


def variants(
    level: Level,
    count: int,
    seed: int,
    *,
    twins: str | None = None,
    never_starts_solved: bool = False,
    beside: Sequence[Level] = (),
    goes_on: bool = False,
    checkpoint: Checkpoint = never_cancel,
) -> Levels:
    """Yields flawless levels with the same gates and metrics, but other solutions.

    Raises `LevelError` for a structural error.
    """
    check_count(count)
    if twins:
        require_plain(level)
    search = partial(VariantSearch, level)
    return _Series(search, seed, twins, never_starts_solved, checkpoint).levels(
        count, beside, goes_on
    )


class _Series:
    """Joins the search to the layout. What it finds never depends on how a layout went.

    So layouts can run on other cores, and a seed gives the same levels on any number of them.
    """

    def __init__(
        self,
        search: Callable[[Filter, Random, Checkpoint], NetworkSearch],
        seed: int,
        twins: str | None,
        never_starts_solved: bool,
        checkpoint: Checkpoint,
    ) -> None:
        self._rng, self._checkpoint = Random(seed), checkpoint
        self._twins, self._never_starts_solved = twins, never_starts_solved
        self._chooser = chooser = DisguiseChooser(twins) if twins else None
        self._search = search(chooser.accepts if chooser else bool, self._rng, checkpoint)

    def levels(self, count: int, beside: Sequence[Level], goes_on: bool) -> Levels:
        search, drafts = self._search, self._drafts()
        made, failed_layouts, held = 0, 0, sum(map(search.avoid, beside))
        lay_out = partial(laid_out, effort=_EFFORT)
        for first in drafts:
            batch, missing = chain([first], drafts), max(1, count - made)
            with closing(ordered_map(lay_out, batch, missing, self._checkpoint)) as results:
                for generated in results:
                    if generated:
                        made, failed_layouts = made + 1, 0
                        yield generated
                    elif (failed_layouts := failed_layouts + 1) == _MOST_FAILED_LAYOUTS:
                        raise Exhausted(
                            "Such circuits cannot be drawn cleanly on the canvas. They are too big."
                        )
            if made == count and not goes_on:
                return
        some = f"only {counted(made, search.noun)}" if made else f"no {search.noun}"
        some += f" with a {self._twins} twin that misleads" if self._twins else ""
        some += " that the folder lacks" if held else ""
        raise Exhausted(f"The search finds {some}. {search.advice(made + held)}")

    def _drafts(self) -> Iterator[Draft]:
        yield from self._found()
        if self._chooser:
            self._chooser.allows_luck = True
            yield from self._found()

    def _found(self) -> Iterator[Draft]:
        while network := self._search.find():
            summary, effect = self._search.describe(network), None
            if self._chooser:
                network, effect = self._chooser.choose(network, self._rng)
            level, seed = self._search.level_for(network), self._rng.getrandbits(32)
            if self._never_starts_solved:
                level = with_losing_start(level, Random(seed))
            yield Draft(level, summary, seed, effect)

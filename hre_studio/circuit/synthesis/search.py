"""Looks for a small network: several drafts are shrunk a little, and the best of them further."""

from collections.abc import Sequence
from random import Random

from hre_studio.circuit.analysis.truth_tables import all_rows, support
from hre_studio.circuit.synthesis import minimal
from hre_studio.circuit.synthesis.decompose import decompose
from hre_studio.circuit.synthesis.dont_cares import fill_dont_cares
from hre_studio.circuit.synthesis.network import Network
from hre_studio.circuit.synthesis.resubstitution import network_cost, shrink
from hre_studio.core.cancel import Checkpoint, ShareDone

_DRAFTS = 8
_ROUNDS = (4, 2, 1)
"""How many drafts each round works on. All rounds take equally long."""
_STEPS_PER_GATE = 120
_MOST_WORK = 120_000
"""The budget of a round, in steps times gates."""
_ROWS_PER_WORK = 8192
"""Tables of so many rows make a step twice as slow."""


def minimise(
    switches: int,
    tables: Sequence[int],
    bulbs: Sequence[bool],
    given: Network | None,
    checkpoint: Checkpoint,
    progress: ShareDone,
    cares: Sequence[int] = (),
) -> Network | None:
    """Returns a small network, never larger than `given`. None if all drafts are too large.

    `cares` has, for each table, the rows in which it must hold. By default all do.
    """
    rng, ones = Random(0), all_rows(switches)
    cares = cares or [ones] * len(tables)
    functions = list(zip(tables, cares, strict=True))

    def drafted() -> Network | None:
        full = {f: fill_dont_cares(*f, switches, rng, checkpoint) for f in dict.fromkeys(functions)}
        return decompose(switches, [full[f] for f in functions], bulbs, rng, checkpoint)

    used = len(support(tables[0], switches)) if cares[0] == ones else switches
    if len(set(functions)) == 1 and used <= minimal.SWITCHES:
        return drafted()
    drafts: list[Network] = []
    while len(drafts) < _DRAFTS and (draft := drafted()):
        drafts.append(draft)
    drafts = [*filter(None, [given]), *sorted(drafts, key=network_cost)]
    if not drafts:
        return None
    least = max(1, min(draft.size for draft in drafts))
    drafts = [draft for draft in drafts if draft.size <= 2 * least]
    steps = min(
        _STEPS_PER_GATE * least, _MOST_WORK // (least + (least << switches) // _ROWS_PER_WORK)
    )
    for number, kept in enumerate(_ROUNDS):
        population = (drafts * kept)[:kept]
        for at, draft in enumerate(population):

            def report(share: float, done: int = number * kept + at, parts: int = kept) -> None:
                progress((done + share) / parts / len(_ROUNDS))

            population[at] = shrink(draft, cares, steps // kept, rng, checkpoint, report)
        drafts = sorted(population, key=network_cost)
    return given if given and given.size < drafts[0].size else drafts[0]

"""Simulates a change of switches with unit gate delays. The game itself settles at once.

Gates and switches take one tick; splitters and objectives take none.
"""

from collections.abc import Collection
from functools import reduce
from operator import and_, or_

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import OBJECTIVES, Type
from hre_studio.circuit.simulation.engine import Waveforms, compile_level, simulate

_INSTANT = OBJECTIVES | {Type.SPLITTER}
_ALWAYS = -1
"""Has a 1 in every tick, without end. So the number of ticks need not be known beforehand."""


def propagate(level: Level, before: Collection[int], after: Collection[int]) -> Waveforms:
    """Simulates the change from one set of closed switches to another, made in tick 1.

    The circuit is settled in the first tick and in the last. A delay is a shift by one bit.
    """
    circuit, at_first = compile_level(level), simulate(level, before).powered
    closed = {id_: _ALWAYS * (id_ in after) << 1 | (id_ in before) for id_ in level.switches}
    values: dict[int, int] = {}
    for id_, sources, needs_all, inverted, is_switch in circuit.steps:
        inputs = [values[source] for source in sources]
        value = reduce(and_, inputs, _ALWAYS) if needs_all else reduce(or_, inputs, 0)
        if is_switch and id_ not in after:
            value = 0
        if inverted:
            value = ~value
        is_instant = level.elements[id_].type in _INSTANT
        values[id_] = value if is_instant else value << 1 | (id_ in at_first)
    changes = (wave ^ wave >> 1 for wave in (*closed.values(), *values.values()))
    last = max(changes, default=0).bit_length()
    wins = circuit.winners(values, _ALWAYS) if circuit.wanted else 0
    return Waveforms(last, closed, values, wins)

"""Replays a recorded attempt at a circuit, in the designer's view."""

from itertools import accumulate

from hre_studio.circuit.model import format
from hre_studio.circuit.simulation.engine import compile_level, settle
from hre_studio.results.record import Move, Play
from hre_studio.ui.circuit.view import drawing
from hre_studio.ui.editor.replay import Replay
from hre_studio.ui.graphics.shapes import Layer


def replay(attempt: Play) -> Replay:
    level = format.loads(attempt.level)
    circuit, wiring = compile_level(level), drawing.route_wires(level)
    switches = {f"switch {id_}": id_ for id_ in level.switches}
    named = str(attempt.facts.get("closed_at_start", "")).split()
    start = frozenset(id_ for id_ in level.switches if str(id_) in named)

    def after(closed: frozenset[int], move: Move) -> frozenset[int]:
        return closed ^ {switches[part] for part in move.parts if part in switches}

    settings = list(accumulate(attempt.moves, after, initial=start))

    def layers_at(step: int) -> dict[str, Layer]:
        state = settle(circuit, settings[step])
        return {
            "sheet": drawing.sheet_layer(ruled=False),
            **drawing.layers(wiring, state, designer=True),
            "labels": {},
        }

    places = {
        part: (level.elements[id_].x, level.elements[id_].y + 16) for part, id_ in switches.items()
    }
    return Replay(attempt, drawing.extent_of(level), layers_at, places)

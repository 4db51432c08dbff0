"""Measures how alike the game draws two levels."""

from collections import defaultdict
from itertools import chain

from hre_studio.circuit.layout.evaluation import Drawing


def shared_wire(a: Drawing, b: Drawing) -> float:
    """Returns the length of wire that both draw, as a share of what either draws (Jaccard)."""
    either = _length(a, b)
    return (_length(a) + _length(b) - either) / either if either else 1


def _length(*drawings: Drawing) -> float:
    """Returns the length of all wires, in which a stretch that is drawn twice counts once."""
    lines: defaultdict[tuple[int, float], list[tuple[float, float]]] = defaultdict(list)
    for _, run in chain(*(drawing.runs for drawing in drawings)):
        axis = int(run.left == run.right)
        lines[axis, run[1 - axis]].append((run[axis], run[2 + axis]))
    total = 0.0
    for stretches in lines.values():
        reached = min(stretches)[0]
        for start, end in sorted(stretches):
            total += max(0, end - max(start, reached))
            reached = max(reached, end)
    return total

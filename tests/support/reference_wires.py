"""The game's wire router as the rules put it, with every order tried and nothing indexed."""

import math

GATES = ("AndGate", "OrGate", "CovertGate")


def offset(point, rotation, side, back):
    angle = (rotation - 1) * 90 * math.pi / 180
    cos, sin = math.cos(angle), math.sin(angle)
    return point[0] + side * cos - back * sin, point[1] + back * cos + side * sin


def gate_pins(gate, sources):
    """The pin of each source."""
    n = len(sources)
    pins = [_from_centre(gate, k * (50 / (n + 1)) - 25, 0) for k in range(1, n + 1)]

    def total(order):
        result = 0  # sum() compensates for rounding since Python 3.12, and the game does not.
        for pin, source in zip(pins, order, strict=True):
            result += _blocks(pin, sources[source])
        return result

    best = min(_heap(list(range(n)), n), key=total)
    return [pins[best.index(source)] for source in range(n)]


def route(level):
    """The points of each wire, or None where the game gives up."""
    elements = level.elements
    taken = {(e.x, e.y) for e in elements.values()} | {_stub(e) for e in elements.values()}
    solids = [(e.x, e.y) for e in elements.values() if e.type != "Splitter"]
    paths = {}
    for link in sorted(level.wires, key=lambda link: link.source):
        first = _output(elements[link.source])
        approach, pin = _inlet(level, link)
        taken.add(first)
        points = _walk(_stub(elements[link.source]) or first, approach, taken, solids)
        if points is None:
            return None
        taken.add(pin)
        paths[link] = [first, *points, pin]
    return paths


def _heap(order, size):
    if size == 1:
        yield tuple(order)
        return
    for turn in range(size):
        yield from _heap(order, size - 1)
        if turn < size - 1:
            other = 0 if size % 2 else turn
            order[other], order[size - 1] = order[size - 1], order[other]


def _blocks(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _from_centre(element, side, back):
    return offset((element.x, element.y), element.rotation - (element.type == "Switch"), side, back)


def _output(element):
    offsets = {"VCC": (0, -20), "GND": (0, -20), "Switch": (25, 0)}
    return _from_centre(element, *offsets.get(element.type, (0, 0)))


def _stub(element):
    return _from_centre(element, 0, -25) if element.type in (*GATES, "Inverter") else None


def _inlet(level, link):
    target = level.elements[link.target]
    if target.type in GATES:
        sources = [source for source, other in level.wires if other == target.id]
        pins = gate_pins(target, [_output(level.elements[source]) for source in sources])
        pin = pins[sources.index(link.source)]
        return offset(pin, target.rotation, 0, 25 if target.look == "inverter" else 50), pin
    offsets = {"Switch": [(-25, 0)] * 2, "Splitter": [(0, 0)] * 2, "DangerSign": [(0, 25), (0, 18)]}
    return [_from_centre(target, *o) for o in offsets.get(target.type, [(0, 25), (0, 0)])]


def _walk(here, goal, taken, solids):
    def moved(axis, by):
        return (here[0], here[1] + by) if axis else (here[0] + by, here[1])

    points, cost = [here], 0
    while here != goal:
        cost += 1
        axis = int(abs(goal[0] - here[0]) <= abs(goal[1] - here[1]))
        while (left := goal[axis] - here[axis]) and cost <= 101:
            cost += 1
            step = moved(axis, math.copysign(min(50, abs(left)), left))
            if step != goal and (step in taken or any(math.dist(step, s) < 25 for s in solids)):
                break
            here = step
        if cost > 101:
            return None
        if here == points[-1]:
            length = min(50, abs(goal[1 - axis] - here[1 - axis])) or 50
            sides = moved(1 - axis, length), moved(1 - axis, -length)
            here = min(sides, key=lambda side: _blocks(side, goal) + 100 * (side in taken))
        points.append(here)
        taken.add(here)
    return points

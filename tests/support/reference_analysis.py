"""Brute force for the analysis, one setting at a time, and random puzzles to hold it against."""

import random
from functools import cache
from itertools import product

from hre_studio import circuit
from tests.support.cases import ROOT
from tests.support.circuits import effective, element, text_of, wire

PLAIN = (*[("AndGate",), ("OrGate",)] * 3, ("Inverter",), ("Inverter",), ("Splitter",))
OBFUSCATED = (
    *(("CovertGate", "camouflaged", function) for function in ("and", "or")),
    *product(["CovertGate"], ("and", "or"), ("inverter", "identity")),
)


def puzzle(seed, switches=4, gates=9, kinds=PLAIN + OBFUSCATED):
    """Most gates reach an objective, and some switches are fed by gates. Ids are shuffled."""
    rng = random.Random(seed)
    ids = rng.sample(range(200), 200)
    elements, wires, outputs, unused = [], [], [], []

    def add(type_, *fields):
        place = rng.randrange(25) * 50, rng.randrange(14) * 50
        elements.append(element(id_ := ids.pop(), type_, *place, *fields))
        return id_

    def sources(number):
        chosen = [unused.pop(0)] if unused else []
        others = [id_ for id_ in outputs if id_ not in chosen]
        return chosen + rng.sample(others, min(number - len(chosen), len(others)))

    battery = add("VCC")
    if not switches or rng.random() < 0.2:
        outputs += [battery, add("GND")]
    for _ in range(switches):
        source = rng.choice(outputs) if outputs and rng.random() < 0.15 else battery
        outputs.append(add("Switch", rng.choice(["true", "false", "random"])))
        wires.append(wire(source, outputs[-1]))
        unused.append(outputs[-1])
    for _ in range(gates):
        kind = rng.choice(kinds)
        first, *others = sources(
            1 if kind[0] in ("Inverter", "Splitter") else rng.choice([2, 2, 3])
        )
        gate = add(*kind)
        wires += (wire(other, gate) for other in others)
        wires.append((effective if kind[-1] in ("inverter", "identity") else wire)(first, gate))
        outputs.append(gate)
        unused.append(gate)
    for source in outputs[-rng.randint(1, 3) :]:
        wires.append(wire(source, add(rng.choice(["LightBulb", "DangerSign"]))))
    return circuit.loads(text_of(*elements, *wires))


def bundled_puzzles():
    """They are drawn cleanly, as a proposed edit must be."""
    levels = map(circuit.load, sorted((ROOT / "levels" / "circuit").glob("*.txt")))
    return [level for level in levels if 2 <= len(level.switches) <= 5]


def settings(level):
    return list(map("".join, product("01", repeat=len(level.switches))))


def values(level, setting, taken_for=None):
    """What each element gives or gets. A gate may be taken for an and, or an or, of all wires."""
    closed = dict(zip(level.switches, map(int, setting), strict=True))
    taken_for = taken_for or {}
    into = {id_: [] for id_ in level.elements}
    for link in level.wires.values():
        into[link.target].append(link)

    @cache
    def value(id_):
        found = level.elements[id_]
        kind = taken_for.get(id_, found.fields[1] if found.type == "CovertGate" else found.type)
        covert = kind in ("inverter", "identity")
        inputs = [value(link.source) for link in into[id_] if link.effective or not covert]
        if kind in ("VCC", "AndGate", "and"):
            return all(inputs)
        if kind in ("Inverter", "inverter"):
            return not any(inputs)
        return any(inputs) and bool(closed.get(id_, True))

    return {id_: value(id_) for id_ in level.elements}


def is_won(level, got):
    return all(got[id_] == (level.elements[id_].type == "LightBulb") for id_ in level.objectives)


def winners(level, taken_for=None):
    return {s for s in settings(level) if is_won(level, values(level, s, taken_for))}


def starts(level):
    digits = {"true": "1", "false": "0", "random": "01"}
    choices = (digits[level.elements[id_].fields[0]] for id_ in level.switches)
    return set(map("".join, product(*choices)))

"""A circuit's logic, one setting at a time and as plainly as the rules put it."""

from functools import cache
from itertools import product


def objective_inputs(level, closed):
    @cache
    def value(id_):
        element = level.elements[id_]
        wires = [wire for wire in level.wires.values() if wire.target == id_]
        kind = element.fields[1] if element.type == "CovertGate" else element.type
        if kind in ("inverter", "identity"):
            wires = [wire for wire in wires if wire.effective]
        inputs = [value(wire.source) for wire in wires]
        match kind:
            case "VCC" | "GND":
                return kind == "VCC"
            case "AndGate" | "and":
                return all(inputs)
            case "OrGate" | "or":
                return any(inputs)
            case "Inverter" | "inverter":
                return not inputs[0]
            case "Switch":
                return inputs[0] and id_ in closed
        return inputs[0]

    return {id_: value(id_) for id_ in level.objectives}


def wins(level, inputs):
    return all(got == (level.elements[id_].type == "LightBulb") for id_, got in inputs.items())


def brute_force(level):
    """What the solver must find, under the names of its results."""
    switches = level.switches
    table = {
        setting: objective_inputs(
            level, {s for s, digit in zip(switches, setting, strict=True) if digit == "1"}
        )
        for setting in map("".join, product("01", repeat=len(switches)))
    }
    solutions = tuple(setting for setting, inputs in table.items() if wins(level, inputs))
    states = [level.elements[id_].fields[0] for id_ in switches]
    start = ["1" if state == "true" else "0" for state in states]
    digits = {"true": "1", "false": "0", "random": "01"}
    rolls = list(map("".join, product(*(digits[state] for state in states))))
    return {
        "count": len(solutions),
        "solutions": solutions,
        "min_flips": min((sum(map(str.__ne__, start, s)) for s in solutions), default=None),
        "solved_at_start": sum(roll in solutions for roll in rolls) / len(rolls),
        "outputs": {
            id_: "".join(str(int(inputs[id_])) for inputs in table.values())
            for id_ in level.objectives
        },
        "idle_switches": tuple(
            id_
            for at, id_ in enumerate(switches)
            if all(table[s] == table[f"{s[:at]}0{s[at + 1 :]}"] for s in table)
        ),
    }

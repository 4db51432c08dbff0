"""Writes circuit levels in few words, and makes them up."""

from hre_studio import circuit

GATE_KINDS = (
    ("AndGate",),
    ("OrGate",),
    ("Inverter",),
    ("Splitter",),
    ("CovertGate", "camouflaged", "and"),
    ("CovertGate", "camouflaged", "or"),
    ("CovertGate", "and", "inverter"),
    ("CovertGate", "or", "identity"),
)


def element(id_, type_, x, y, *fields, rotation=2):
    return "§".join(map(str, ("element", id_, type_, rotation, x, y, *fields)))


def wire(source, *targets):
    return "§".join(map(str, ("connection", source, *targets)))


def effective(source, target):
    return f"effectiveCovertGateConnection§{source}§{target}"


def text_of(*lines):
    return "".join(f"{line}\n" for line in ("time§0", *lines))


def level_of(*lines):
    return circuit.loads(text_of(*lines))


def codes(level):
    return [problem.code for problem in circuit.check(level)]


def only(level, code):
    [problem] = (problem for problem in circuit.check(level) if problem.code == code)
    return problem


def lamp(*more, state="false"):
    """Battery 0, switch 1 and bulb 2, on lines 2 to 4; wires on lines 5 and 6."""
    return text_of(
        element(0, "VCC", 100, 100),
        element(1, "Switch", 200, 100, state),
        element(2, "LightBulb", 400, 50, rotation=1),
        wire(0, 1),
        wire(1, 2),
        *more,
    )


def two_switches(*gate, wires=None, objective="LightBulb"):
    """Switches 2 and 3 feed gate 4, which feeds objective 5."""
    type_, *fields = gate
    return level_of(
        element(0, "VCC", 100, 100),
        element(1, "VCC", 100, 300),
        element(2, "Switch", 200, 100, "false"),
        element(3, "Switch", 200, 300, "false"),
        element(4, type_, 500, 200, *fields),
        element(5, objective, 700, 150, rotation=1),
        wire(0, 2),
        wire(1, 3),
        *((wire(2, 4), wire(3, 4)) if wires is None else wires),
        wire(4, 5),
    )


def chain(types):
    """A battery, elements of these types in a row, and a bulb."""
    types = ["VCC", *types, "LightBulb"]
    return text_of(
        *(
            element(id_, type_, 100 * id_, 100, *["false"] * (type_ == "Switch"))
            for id_, type_ in enumerate(types)
        ),
        *(wire(id_, id_ + 1) for id_ in range(len(types) - 1)),
    )


def random_circuit(rng, switches, gates, objectives=2):
    """The text of a level without structural errors. Its ids do not follow its lines."""
    count = 2 + switches + gates + objectives
    ids = rng.sample(range(2 * count), count)
    elements, wires = [], []

    def add(type_, *fields):
        id_, place = ids[len(elements)], (rng.randrange(25) * 50, rng.randrange(14) * 50)
        elements.append(element(id_, type_, *place, *fields, rotation=rng.randrange(4)))
        return id_

    battery, empty = add("VCC"), add("GND")
    outputs = []
    for _ in range(switches):
        outputs.append(add("Switch", rng.choice(["true", "false", "random"])))
        wires.append(wire(battery, outputs[-1]))
    outputs += [battery, empty]
    for _ in range(gates):
        kind = rng.choice(GATE_KINDS)
        first, *others = rng.sample(outputs, 1 if kind[0] in ("Inverter", "Splitter") else 2)
        outputs.append(gate := add(*kind))
        wires += (wire(other, gate) for other in others)
        wires.append((effective if kind[-1] in ("inverter", "identity") else wire)(first, gate))
    for _ in range(objectives):
        wires.append(wire(rng.choice(outputs[-6:]), add(rng.choice(["LightBulb", "DangerSign"]))))
    return text_of(*elements, *wires)


def inverter_rows(size):
    """Rows of a battery and 24 inverters."""
    places = [(100 + 100 * (n % 25), 100 + 100 * (n // 25)) for n in range(size)]
    gates = (element(n, "Inverter" if n % 25 else "VCC", *at) for n, at in enumerate(places))
    return level_of(*gates, *(wire(n - 1, n) for n in range(size) if n % 25))

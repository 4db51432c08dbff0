"""Circuits of many switches: some with a known count, and some that no diagram holds."""

from itertools import count

from hre_studio import circuit
from tests.support.circuits import element, text_of, wire


class Netlist:
    """Adds elements one by one. Each call gives the new element's id."""

    def __init__(self):
        self._ids, self._elements, self._wires = count(), [], []

    def add(self, type_, *sources, fields=()):
        id_ = next(self._ids)
        self._elements.append(element(id_, type_, id_ % 12 * 100, id_ // 12 * 100, *fields))
        self._wires += (wire(source, id_) for source in sources)
        return id_

    def switches(self, number, state="random"):
        batteries = [self.add("VCC") for _ in range(number)]
        return [self.add("Switch", battery, fields=[state]) for battery in batteries]

    def xor(self, a, b):
        not_both = self.add("Inverter", self.add("AndGate", a, b))
        return self.add("AndGate", self.add("OrGate", a, b), not_both)

    def level(self):
        return circuit.loads(text_of(*self._elements, *self._wires))


def parity(switches):
    """Half of all settings win."""
    net = Netlist()
    total, *others = net.switches(switches)
    for other in others:
        total = net.xor(total, other)
    net.add("LightBulb", total)
    return net.level()


def far_pairs(pairs):
    """Some pair must be closed. With the switches in order of id, its diagram has 2^pairs nodes."""
    net = Netlist()
    ids = net.switches(2 * pairs)
    ands = [net.add("AndGate", a, b) for a, b in zip(ids[:pairs], ids[pairs:], strict=True)]
    net.add("LightBulb", net.add("OrGate", *ands))
    return net.level()


def multiplier(bits):
    """The middle bit of a product, whose diagram is exponential in every order."""
    net = Netlist()
    a, b = net.switches(bits), net.switches(bits)
    column = [net.add("AndGate", a[0], b[0])]
    for place in range(1, bits):
        carries, column = column[1:], []
        total, *terms = [net.add("AndGate", a[i], b[place - i]) for i in range(place + 1)]
        for index, term in enumerate(terms):
            half, carry = net.xor(total, term), net.add("AndGate", total, term)
            total = half
            if index < len(carries):
                total = net.xor(half, carries[index])
                carry = net.add("OrGate", carry, net.add("AndGate", half, carries[index]))
            column.append(carry)
        column.insert(0, total)
    net.add("LightBulb", column[0])
    return net.level()


def clauses(rng, switches, number):
    """A random formula of three literals a clause, with a bulb for each clause."""
    net = Netlist()
    literals = [(id_, net.add("Inverter", id_)) for id_ in net.switches(switches)]
    for _ in range(number):
        net.add("LightBulb", net.add("OrGate", *map(rng.choice, rng.sample(literals, 3))))
    return net.level()

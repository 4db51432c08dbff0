"""Makes small random changes to a network. A move returns None if it has nothing to work on."""

from collections.abc import Callable
from random import Random

from hre_studio.circuit.synthesis.network import (
    AND,
    CAMOUFLAGED,
    IDENTITY,
    INVERTER,
    OR,
    OTHER,
    Gate,
    Network,
)

Move = Callable[[Network, Random], Network | None]


def _at_any_gate(move: Callable[[Network, int, Gate, Random], Network | None]) -> Move:
    """Makes a move of a function that changes one gate, given by its signal."""

    def at_any_gate(network: Network, rng: Random) -> Network | None:
        if not network.gates:
            return None
        at = rng.randrange(len(network.gates))
        return move(network, network.switches + at, network.gates[at], rng)

    return at_any_gate


def _any_pin(network: Network, rng: Random) -> tuple[int | None, int, int]:
    """Picks a gate, one of its pins and the signal there. None stands for the objectives."""
    at = rng.randrange(len(network.gates) + 1)
    if at == len(network.gates) or not (inputs := network.gates[at].inputs):
        pin = rng.randrange(len(network.outputs))
        return None, pin, network.outputs[pin]
    pin = rng.randrange(len(inputs))
    return network.switches + at, pin, inputs[pin]


def _plugged(
    network: Network, target: int | None, pin: int, source: int, added: dict[int, Gate]
) -> Network:
    if target is None:
        return network.edited(added, (*network.outputs[:pin], source, *network.outputs[pin + 1 :]))
    function, inputs, look = network.gate(target)
    gate = Gate(function, (*inputs[:pin], source, *inputs[pin + 1 :]), look)
    return network.edited({**added, target: gate})


def _other_source(network: Network, target: int | None, present: int, rng: Random) -> int | None:
    barred = set() if target is None else network.downstream(target)
    free = [s for s in network.signals if s not in barred and s != present]
    return rng.choice(free) if free else None


def _with_gates(network: Network, changed: dict[int, Gate]) -> Network:
    """Replaces gates without changing any wire."""
    gates = enumerate(network.gates, network.switches)
    return network._replace(gates=tuple([changed.get(signal, gate) for signal, gate in gates]))


def rewire(network: Network, rng: Random) -> Network | None:
    target, pin, present = _any_pin(network, rng)
    source = _other_source(network, target, present, rng)
    return None if source is None else _plugged(network, target, pin, source, {})


def add_gate(network: Network, rng: Random) -> Network | None:
    target, pin, present = _any_pin(network, rng)
    if (other := _other_source(network, target, present, rng)) is None:
        return None
    new = len(network.signals)
    return _plugged(network, target, pin, new, {new: Gate(rng.choice((AND, OR)), (present, other))})


def add_xor(network: Network, rng: Random) -> Network | None:
    """Adds an xor or an xnor, whose four gates single moves seldom put together."""
    target, pin, present = _any_pin(network, rng)
    if (other := _other_source(network, target, present, rng)) is None:
        return None
    new, (outer, inner) = len(network.signals), rng.sample((AND, OR), 2)
    gates = (
        Gate(outer, (present, other)),
        Gate(INVERTER, (new,)),
        Gate(inner, (present, other)),
        Gate(outer, (new + 1, new + 2)),
    )
    return _plugged(network, target, pin, new + 3, dict(enumerate(gates, new)))


def add_inverter(network: Network, rng: Random) -> Network:
    """Inverts one wire, or all that a signal feeds."""
    target, pin, source = _any_pin(network, rng)
    new = len(network.signals)
    added = {new: Gate(INVERTER, (source,))}
    if rng.random() < 0.25:
        return network.redirected({source: new}, added)
    return _plugged(network, target, pin, new, added)


@_at_any_gate
def drop_gate(network: Network, signal: int, gate: Gate, rng: Random) -> Network:
    return network.redirected({signal: rng.choice(gate.inputs)})


@_at_any_gate
def flip_gate(network: Network, signal: int, gate: Gate, _: Random) -> Network | None:
    other = OTHER.get(gate.function)
    return _with_gates(network, {signal: gate._replace(function=other)}) if other else None


def flip_objective(network: Network, rng: Random) -> Network:
    flipped = rng.randrange(len(network.bulbs))
    return network._replace(bulbs=tuple(b ^ (at == flipped) for at, b in enumerate(network.bulbs)))


@_at_any_gate
def obfuscate(network: Network, signal: int, gate: Gate, rng: Random) -> Network | None:
    """Gives a gate of two inputs another obfuscation, or none."""
    if len(inputs := gate.inputs) != 2:
        return None
    shown = rng.choice((AND, OR))
    covert = Gate(rng.choice((INVERTER, IDENTITY)), inputs[:: rng.choice((1, -1))], shown)
    gate = rng.choice((Gate(shown, inputs), Gate(shown, inputs, CAMOUFLAGED), covert))
    return _with_gates(network, {signal: gate})


def swap_switches(network: Network, rng: Random) -> Network | None:
    if network.switches < 2:
        return None
    a, b = rng.sample(range(network.switches), 2)
    return network.redirected({a: b, b: a})


def dual(network: Network, _: object = None) -> Network:
    """Returns the De Morgan dual, in which each solution becomes its opposite."""
    gates = tuple(
        Gate(OTHER.get(function, function), inputs, look and OTHER.get(look, look))
        for function, inputs, look in network.gates
    )
    return network._replace(gates=gates, bulbs=tuple(not is_bulb for is_bulb in network.bulbs))


def swap_gates(network: Network, rng: Random) -> Network | None:
    """Exchanges two gates that have equally many inputs."""
    if len(network.gates) < 2:
        return None
    a, b = rng.sample(network.signals[network.switches :], 2)
    first, second = network.gate(a), network.gate(b)
    if len(first.inputs) != len(second.inputs):
        return None
    changed = {a: second._replace(inputs=first.inputs), b: first._replace(inputs=second.inputs)}
    return _with_gates(network, changed)


def move_inverter(network: Network, rng: Random) -> Network | None:
    gates = enumerate(network.gates, network.switches)
    if not (inverters := [s for s, gate in gates if gate.function == INVERTER and not gate.look]):
        return None
    signal = rng.choice(inverters)
    return add_inverter(network.redirected({signal: network.gate(signal).inputs[0]}), rng)


def shuffle_objectives(network: Network, rng: Random) -> Network:
    """Shuffles which objectives are bulbs and which are signs."""
    return network._replace(bulbs=tuple(rng.sample(network.bulbs, len(network.bulbs))))

import random

from hre_studio import circuit
from hre_studio.circuit.simulation.engine import compile_level, simulate
from hre_studio.circuit.simulation.propagation import propagate
from tests.support.circuits import chain, element, lamp, level_of, random_circuit, wire


def states_of(level, before, after):
    waves = propagate(level, before, after)
    return [waves.state(tick) for tick in range(waves.last + 1)]


def a_tick_later(level, powered, closed):
    now = set()
    for id_, inputs, needs_all, inverted, is_switch in compile_level(level).steps:
        is_instant = level.elements[id_].type in ("Splitter", "LightBulb", "DangerSign")
        value = (all if needs_all else any)(i in (now if is_instant else powered) for i in inputs)
        if (value and (id_ in closed or not is_switch)) != inverted:
            now.add(id_)
    return now


def test_change_spreads_gate_by_gate_from_one_settled_state_to_the_other():
    for seed in range(60):
        rng = random.Random(seed)
        level = circuit.loads(random_circuit(rng, switches=4, gates=20))
        before, after = ({id_ for id_ in level.switches if rng.random() < 0.5} for _ in range(2))
        states = states_of(level, before, after)
        assert (states[0], states[-1]) == (simulate(level, before), simulate(level, after)), seed
        for tick, state in enumerate(states[1:], 1):
            assert state.powered == a_tick_later(level, states[tick - 1].powered, after), seed


def test_splitters_and_objectives_take_no_time():
    level = circuit.loads(chain(["Switch", "Splitter", "Splitter"]))
    assert [state.solved for state in states_of(level, [], [1])] == [False, True]


def test_no_change_is_one_state():
    assert len(states_of(circuit.loads(lamp()), [1], [1])) == 1


def test_switch_without_power_still_moves():
    level = circuit.loads(chain(["Inverter", "Switch"]))
    assert [state.closed for state in states_of(level, [], [2])] == [set(), {2}]


def test_paths_of_unequal_length_show_a_glitch():
    gates = element(3, "Inverter", 300, 200), element(4, "AndGate", 400, 200)
    level = circuit.loads(lamp(*gates, wire(1, 3, 4), wire(3, 4)))
    assert [4 in state.powered for state in states_of(level, [], [1])] == [
        False,
        False,
        True,
        False,
    ]


def test_loop_is_left_out():
    level = level_of(
        element(0, "Switch", 0, 0, "false"), element(1, "Inverter", 99, 0), wire(0, 1), wire(1, 0)
    )
    assert states_of(level, [], [0])[-1] == simulate(level, [0])


def test_long_chain_takes_a_tick_for_each_inverter():
    waves = propagate(circuit.loads(chain(["Switch", *["Inverter"] * 4000])), [], [1])
    assert waves.last == 4001
    assert (waves.state(4000).solved, waves.state(4001).solved) == (False, True)

"""Turns a netlist of single-bit cells into a network, and refuses what is not plain logic."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from hre_studio.circuit.analysis.counting.symbolic import symbolic_circuit
from hre_studio.circuit.hdl.design import Design
from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.levels import level_of
from hre_studio.circuit.synthesis.network import AND, INVERTER
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import listed, quoted

Net = int | str
"""A number or a name. The constants are named 0, 1, x and z."""

_LOGIC = "BUF", "NOT", "AND", "NAND", "OR", "NOR", "XOR", "XNOR", "MUX"
_ONLY_LOGIC = "A level is combinational: it has no clock and stores nothing."
TRISTATE = "The design has tri-state logic (z). A level's wires are always 0 or 1."


class Port(NamedTuple):
    """Names one bit of a design's inputs or outputs."""

    name: str
    net: Net


class NetlistCell(NamedTuple):
    """Is one single-bit gate, latch or other cell."""

    kind: str
    sources: Sequence[Net]
    """A multiplexer's selector and a latch's enable come first."""
    output: Net


def design_of(
    name: str,
    inputs: Sequence[Port],
    outputs: Sequence[Port],
    cells: Sequence[NetlistCell],
    names: Mapping[Net, str],
    checkpoint: Checkpoint,
) -> Design:
    """Translates the cells that reach an output. `names` are those that the designer gave nets."""
    builder = Builder(len(inputs))
    with_x_as = partial(_Translator, inputs, cells, names, builder, checkpoint)
    translator = with_x_as(builder.empty)
    signals = [translator.signal(port.net) for port in outputs]
    notes = []
    if translator.has_met_x:
        other = with_x_as(builder.full)
        if undefined := [
            quoted(port.name)
            for port, signal in zip(outputs, signals, strict=True)
            if _can_be_on(builder, builder.xor(signal, other.signal(port.net)), checkpoint)
        ]:
            notes.append(
                f"For some settings an x, or an index out of range, reaches {listed(undefined)}. "
                "It counts as 0."
            )
    network = builder.network(signals, [True] * len(signals))
    return Design(name, [p.name for p in inputs], [p.name for p in outputs], network, notes)


def _can_be_on(builder: Builder, signal: int, checkpoint: Checkpoint) -> bool:
    """Tells whether some setting makes the signal 1. True also if that is too hard to tell."""
    if signal == builder.empty:
        return False
    try:
        model = symbolic_circuit(level_of(builder.network([signal], [True])), checkpoint)
        return bool(model.wins != model.space.nothing)
    except TooComplex:
        return True


class _Translator:
    """Builds the gates behind a net on demand, and refuses loops and storage."""

    def __init__(
        self,
        inputs: Sequence[Port],
        cells: Sequence[NetlistCell],
        names: Mapping[Net, str],
        builder: Builder,
        checkpoint: Checkpoint,
        x: int,
    ) -> None:
        self._names, self._builder, self._checkpoint = names, builder, checkpoint
        self.has_met_x = False
        self._signals: dict[Net, int] = {"0": builder.empty, "1": builder.full, "x": x}
        self._signals |= {port.net: signal for signal, port in enumerate(inputs)}
        self._drivers: dict[Net, NetlistCell] = {}
        self._xs: set[Net] = {"x"}
        for cell in cells:
            if cell.output in self._drivers or cell.output in self._signals:
                raise Refusal(f"{self._wire([cell.output])} is driven more than once.")
            self._drivers[cell.output] = cell

    def signal(self, wanted: Net) -> int:
        path = {wanted: None}
        self.has_met_x |= wanted == "x"
        while wanted not in self._signals:
            self._checkpoint()
            net = next(reversed(path))
            kind, sources = self._gate(net, path)
            missing = next((source for source in sources if source not in self._signals), None)
            if missing is None:
                if not self._xs.isdisjoint(sources):
                    self._meet_x(kind, [*path])
                self._signals[net] = self._made(kind, [self._signals[s] for s in sources])
                del path[net]
            elif missing in path:
                raise Refusal(f"{self._wire([*path])} feeds itself in a loop. {_ONLY_LOGIC}")
            else:
                path[missing] = None
        return self._signals[wanted]

    def _meet_x(self, kind: str, path: Sequence[Net]) -> None:
        """Allows an x to be assigned as a don't-care, but refuses a comparison with it."""
        self.has_met_x = True
        if kind == "BUF":
            self._xs.add(path[-1])
        elif kind in ("XOR", "XNOR"):
            raise Refusal(f"{self._wire(path)} comes from a comparison or a sum with an x in it.")

    def _gate(self, net: Net, path: Mapping[Net, None]) -> tuple[str, Sequence[Net]]:
        """Returns the kind of cell that drives it, and the nets that matter to that."""
        if net == "z":
            raise Refusal(TRISTATE)
        if net not in self._drivers:
            raise Refusal(f"{self._wire([*path])} is driven by nothing. Is its name misspelt?")
        kind, sources, _ = self._drivers[net]
        build = self._builder
        if kind == "LATCH":
            if (enable := self._signals.get(sources[0])) is None:
                return "BUF", sources[:1]  # The caller asks again once the enable is known.
            # Yosys makes a latch wherever an else is missing, even if no setting needs one.
            if not _can_be_on(build, build.inverse(enable), self._checkpoint):
                self._drivers[net] = NetlistCell("BUF", sources[1:], net)
                return "BUF", sources[1:]
        if kind not in _LOGIC:
            raise Refusal(self._why_not(kind, [*path]))
        constants = build.empty, build.full
        if kind == "MUX" and (selector := self._signals.get(sources[0])) in constants:
            self.has_met_x |= sources[0] in self._xs
            return "BUF", [sources[1 + constants.index(selector)]]
        return kind, sources

    def _made(self, kind: str, signals: list[int]) -> int:
        if kind == "MUX":
            return self._builder.mux(*signals)
        return self._builder.gate({"BUF": AND, "NOT": INVERTER}.get(kind, kind.lower()), signals)

    def _why_not(self, kind: str, path: Sequence[Net]) -> str:
        wire = self._wire(path)
        if kind == "LATCH":
            return f"{wire} comes from a latch: some case leaves it unassigned. {_ONLY_LOGIC}"
        if re.search("ff|mem", kind, re.IGNORECASE):
            return f"{wire} comes from a flip-flop. {_ONLY_LOGIC}"
        if kind in ("TBUF", "tribuf"):
            return TRISTATE
        return f"{wire} comes from {quoted(kind)}, which Yosys cannot turn into gates."

    def _wire(self, path: Sequence[Net]) -> str:
        """Returns the last of these that the designer has named."""
        named = (self._names[net] for net in reversed(path) if net in self._names)
        return next((f"The wire {quoted(name)}" for name in named), "A wire")

"""Turns Yosys's single-bit cells into a network, and refuses what is not plain logic."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from hre_studio.circuit.hdl.ports import Net, Port, bits_of
from hre_studio.circuit.synthesis.builder import Builder
from hre_studio.circuit.synthesis.network import Network
from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted

_PINS = {
    "$_BUF_": "A",
    "$_NOT_": "A",
    "$_AND_": "AB",
    "$_OR_": "AB",
    "$_XOR_": "AB",
    "$_XNOR_": "AB",
    "$_MUX_": "SAB",
}
_ONLY_LOGIC = "A level is combinational: it has no clock and stores nothing."
_TRISTATE = "The design has tri-state logic (z). A level's wires are always 0 or 1."

_Cell = Mapping[str, Any]


def network_of(
    module: Mapping[str, Any],
    inputs: Sequence[Port],
    outputs: Sequence[Port],
    as_signs: bool,
    checkpoint: Checkpoint,
) -> Network:
    """Only what reaches an output counts."""
    translator = _Translator(module, inputs, checkpoint)
    signals = [translator.signal(port.net) for port in outputs]
    return translator.builder.network(signals, [not as_signs] * len(outputs))


class _Translator:
    def __init__(
        self, module: Mapping[str, Any], inputs: Sequence[Port], checkpoint: Checkpoint
    ) -> None:
        self._module, self._checkpoint = module, checkpoint
        self.builder = builder = Builder(len(inputs))
        # An x is the designer's "do not care".
        self._signals: dict[Net, int] = {"0": builder.empty, "x": builder.empty, "1": builder.full}
        self._signals |= {port.net: signal for signal, port in enumerate(inputs)}
        self._drivers: dict[Net, _Cell] = {}
        for cell in module["cells"].values():
            for pin, direction in cell.get("port_directions", {}).items():
                for net in cell["connections"][pin] if direction == "output" else ():
                    if net in self._drivers or net in self._signals:
                        raise Refusal(f"{self._wire([net])} is driven more than once.")
                    self._drivers[net] = cell

    def signal(self, wanted: Net) -> int:
        path = {wanted: None}
        while wanted not in self._signals:
            self._checkpoint()
            net = next(reversed(path))
            kind, sources = self._gate(net, path)
            missing = next((source for source in sources if source not in self._signals), None)
            if missing is None:
                self._signals[net] = self._made(kind, [self._signals[s] for s in sources])
                del path[net]
            elif missing in path:
                raise Refusal(f"{self._wire([*path])} feeds itself in a loop. {_ONLY_LOGIC}")
            else:
                path[missing] = None
        return self._signals[wanted]

    def _gate(self, net: Net, path: Mapping[Net, None]) -> tuple[str, list[Net]]:
        """The type of the cell that drives it, and the nets that matter to that."""
        if net == "z":
            raise Refusal(_TRISTATE)
        if net not in self._drivers:
            raise Refusal(f"{self._wire([*path])} is driven by nothing. Is its name misspelt?")
        cell = self._drivers[net]
        if cell["type"] not in _PINS:
            raise Refusal(self._why_not(cell["type"], [*path]))
        sources = [cell["connections"][pin][0] for pin in _PINS[cell["type"]]]
        constants = self.builder.empty, self.builder.full
        if cell["type"] == "$_MUX_" and (selector := self._signals.get(sources[0])) in constants:
            return "$_BUF_", [sources[1 + constants.index(selector)]]
        return cell["type"], sources

    def _made(self, kind: str, signals: list[int]) -> int:
        build = self.builder
        match kind:
            case "$_NOT_":
                return build.inverse(*signals)
            case "$_AND_":
                return build.both(*signals)
            case "$_OR_":
                return build.either(*signals)
            case "$_XOR_":
                return build.differ(*signals)
            case "$_XNOR_":
                return build.inverse(build.differ(*signals))
            case "$_MUX_":
                return build.choice(*signals)
        return signals[0]

    def _why_not(self, kind: str, path: Sequence[Net]) -> str:
        wire = self._wire(path)
        if re.match(r"\$.*(latch|_sr_)", kind, re.IGNORECASE):
            return f"{wire} comes from a latch: some case leaves it unassigned. {_ONLY_LOGIC}"
        if re.match(r"\$.*(ff|mem)", kind, re.IGNORECASE):
            return f"{wire} comes from a flip-flop. {_ONLY_LOGIC}"
        if kind in ("$_TBUF_", "$tribuf"):
            return _TRISTATE
        return f"{wire} comes from {quoted(kind)}, which Yosys cannot turn into gates."

    def _wire(self, path: Sequence[Net]) -> str:
        """The last of these that the designer has named."""
        names = {
            port.net: port.name
            for name, wire in self._module["netnames"].items()
            if not wire["hide_name"]
            for port in bits_of(name, wire)
            if isinstance(port.net, int)
        }
        return next(
            (f"The wire {quoted(names[n])}" for n in reversed(path) if n in names), "A wire"
        )

"""Internal: Verilog out, and Verilog or BLIF in. See docs/verilog.md."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hre_studio.circuit.hdl import yosys
from hre_studio.circuit.hdl.cells import network_of
from hre_studio.circuit.hdl.export import to_verilog
from hre_studio.circuit.hdl.ports import Port, blif_ports, verilog_ports
from hre_studio.circuit.hdl.yosys import NoYosys
from hre_studio.circuit.layout import Tidied, tidy
from hre_studio.circuit.synthesis.functions import MAX_SWITCHES
from hre_studio.circuit.synthesis.levels import MAX_GATES, legend, level_of
from hre_studio.circuit.synthesis.network import Network
from hre_studio.circuit.synthesis.search import smallest
from hre_studio.core.cancel import Checkpoint, carry_on
from hre_studio.core.files import AnyPath
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, quoted

__all__ = ["ENDINGS", "NoYosys", "import_hdl", "to_verilog"]

ENDINGS = tuple(yosys.FRONTENDS)
MAX_PORTS = 200
"""Bits of inputs and outputs together."""
_MOST_SHRUNK = 4 * MAX_GATES


def import_hdl(
    path: AnyPath,
    *,
    as_signs: bool = False,
    top: str | None = None,
    keep_gates: bool = False,
    checkpoint: Checkpoint = carry_on,
    progress: Callable[[float], None] | None = None,
) -> Tidied:
    """`keep_gates` leaves out the search for a smaller circuit.

    Raises `OSError` if the file cannot be read, and `Refusal` for all else.
    """
    report = progress or (lambda _: None)
    path = Path(path)
    source = yosys.read_design(path)
    name, module = yosys.elaborate(path, source, top, checkpoint)
    if path.suffix.lower() == ".blif":
        inputs, outputs = blif_ports(module, name, source.decode(errors="replace"))
    else:
        inputs, outputs = verilog_ports(module)
    _vet_ports(name, inputs, outputs)
    network = network_of(module, inputs, outputs, as_signs, checkpoint)
    if not keep_gates:
        network = _shrunk(network, checkpoint, lambda share: report(share / 2))
    if network.size > MAX_GATES:
        raise Refusal(f"{quoted(name)} takes {network.size:,} gates, and the limit is {MAX_GATES}.")
    level = level_of(network)
    tidied = tidy(level, checkpoint=checkpoint, progress=lambda share: report((1 + share) / 2))
    objective = "Danger sign" if as_signs else "Bulb"
    sentences = (
        f"Imported {quoted(name)} with {counted(network.size, 'gate')}.",
        legend("Switch", "Switches", level.switches, [port.name for port in inputs]),
        legend(objective, f"{objective}s", level.objectives, [port.name for port in outputs]),
        tidied.message,
    )
    return replace(tidied, message=" ".join(filter(None, sentences)))


def _vet_ports(name: str, inputs: list[Port], outputs: list[Port]) -> None:
    if not outputs:
        raise Refusal(f"{quoted(name)} has no output. If it is a test bench, name the top module.")
    if (bits := len(inputs) + len(outputs)) > MAX_PORTS:
        raise Refusal(f"{quoted(name)} has {bits:,} bits of ports, and the limit is {MAX_PORTS}.")


def _shrunk(network: Network, checkpoint: Checkpoint, progress: Callable[[float], None]) -> Network:
    """The search works on whole truth tables."""
    if network.switches > MAX_SWITCHES or network.size > _MOST_SHRUNK:
        return network
    tables = network.tables()
    return (
        smallest(network.switches, tables, network.bulbs, network, checkpoint, progress) or network
    )

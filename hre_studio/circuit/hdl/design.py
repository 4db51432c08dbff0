"""Defines what every design reader returns, and the limit on ports that each checks first."""

from collections.abc import Sequence
from typing import NamedTuple

from hre_studio.circuit.synthesis.network import Network
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted

MAX_PORTS = 200
"""The most bits of inputs and outputs together."""


class Design(NamedTuple):
    """Holds an imported design's ports, and its logic as gates, truth tables or both."""

    name: str
    inputs: Sequence[str]
    outputs: Sequence[str]
    network: Network | None = None
    """The gates as written. A long table has only `tables`."""
    notes: Sequence[str] = ()
    tables: Sequence[int] = ()
    cares: Sequence[int] = ()
    """For each of the tables, the rows in which it must hold."""


def check_ports(name: str, inputs: int, outputs: int) -> None:
    if not outputs:
        raise Refusal(f"{quoted(name)} has no output.")
    if (bits := inputs + outputs) > MAX_PORTS:
        raise Refusal(f"{quoted(name)} has {bits:,} bits of ports, and the limit is {MAX_PORTS}.")

"""The inputs and outputs of a module, bit by bit and in the order of their declaration."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from hre_studio.circuit.hdl.blif import statements
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted

Net = int | str
"""Yosys's number for it, or one of the constants 0, 1, x and z."""


class Port(NamedTuple):
    name: str
    net: Net


def bits_of(name: str, wire: Mapping[str, Any]) -> Iterator[Port]:
    """From left to right, as a vector is written."""
    nets, offset = wire["bits"][::-1], wire.get("offset", 0)
    for at, net in enumerate(nets):
        index = offset + (at if wire.get("upto") else len(nets) - 1 - at)
        yield Port(f"{name}[{index}]" if len(nets) > 1 else name, net)


def verilog_ports(module: Mapping[str, Any]) -> tuple[list[Port], list[Port]]:
    ports: dict[str, list[Port]] = {"input": [], "output": []}
    for name, wire in module["ports"].items():
        if wire["direction"] not in ports:
            raise Refusal(f"The port {quoted(name)} is inout. Make it an input or an output.")
        ports[wire["direction"]] += bits_of(name, wire)
    return ports["input"], ports["output"]


def blif_ports(module: Mapping[str, Any], model: str, text: str) -> tuple[list[Port], list[Port]]:
    """Newer versions of Yosys lose the order of a model's ports, so the file has to tell it."""
    places: dict[str, dict[str, int]] = {".inputs": {}, ".outputs": {}}
    is_inside = False
    for _, (keyword, *names) in statements(text):
        if keyword == ".model":
            is_inside = names[:1] == [model]
        elif is_inside and keyword in places:
            places[keyword] |= {name: at for at, name in enumerate(names, len(places[keyword]))}

    def listed_under(keyword: str, other_direction: str) -> list[Port]:
        names = [n for n, wire in module["ports"].items() if wire["direction"] != other_direction]
        names.sort(key=lambda name: places[keyword].get(name.removeprefix("\\"), 0))
        return [Port(n.removeprefix("\\"), module["ports"][n]["bits"][0]) for n in names]

    return listed_under(".inputs", "output"), listed_under(".outputs", "input")

"""Defines the twin of a level: the same truth tables and places, with one obfuscated gate."""

from dataclasses import dataclass

from hre_studio.circuit.analysis.obfuscation import obfuscated
from hre_studio.circuit.analysis.phrases import percent
from hre_studio.circuit.layout.evaluation import Drawing
from hre_studio.circuit.layout.likeness import shared_wire
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import CAMOUFLAGED, COVERT, Element, Link
from hre_studio.circuit.repair.obfuscation_sites import Effect
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted


@dataclass(frozen=True, slots=True)
class Twin:
    """Holds a twin, what its obfuscated gate does to a player, and how its drawing differs."""

    level: Level
    effect: Effect
    shared_wire: float
    """The share of the wire that lies in the same place in both levels."""
    more_crossings: int

    @property
    def gate(self) -> Element:
        return self.level.elements[obfuscated(self.level)[0]]

    @property
    def kind(self) -> str:
        return COVERT if self.gate.has_dummies else CAMOUFLAGED

    @property
    def label(self) -> str:
        level, gate = self.level, self.gate
        if self.kind == CAMOUFLAGED:
            return f"Camouflaged {gate.function}-gate {gate.id}"
        [dummy] = (s for s in level.sources[gate.id] if level.is_dummy(Link(s, gate.id)))
        source = level.elements[nets(level)[dummy]].name
        noun = "Inverter" if gate.function == "inverter" else "New identity gate"
        return f"{noun} {gate.id} shown as an {gate.look}-gate, with a dummy wire from {source}"

    @property
    def message(self) -> str:
        return f"{self.label}. {self.comparison}"

    @property
    def comparison(self) -> str:
        drawn = f"{percent(self.shared_wire)} of the wire is the same"
        if more := self.more_crossings:
            drawn += f", with {counted(abs(more), 'crossing')} {'more' if more > 0 else 'less'}"
        return f"{self.effect.sentence(self.kind == COVERT)} {drawn}."


def measured(plain: Drawing, twin: Drawing, effect: Effect) -> Twin:
    return Twin(twin.level, effect, shared_wire(plain, twin), twin.crossings - plain.crossings)


def require_plain(level: Level) -> None:
    if gates := obfuscated(level):
        name = level.elements[gates[0]].name
        raise Refusal(f"Twins are made of levels without obfuscated gates, and this has {name}.")

"""Describes a cell in bits of a formula: as constants if it is locked, and else as unknowns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from hre_studio.grid.model.level import (
    CHANNEL_MODULES,
    DIODES,
    SIDES,
    Cell,
    Channel,
    Module,
    Toggle,
)
from hre_studio.grid.proof.exact.formula import FALSE, TRUE, Bit, Cnf

T = TypeVar("T")
PASSING = (Module.WIRE, Module.BRIDGE, *DIODES)


@dataclass(frozen=True, slots=True)
class CellBits:
    """The fields of a cell. In each dictionary exactly one bit holds."""

    module: dict[str, Bit]
    wires: list[Bit]
    channel: dict[Channel | None, Bit]
    outputs: list[Bit]
    toggle: dict[Channel | None, Bit]
    starts_off: Bit
    rotator: dict[Channel | None, Bit]
    is_diode: Bit
    passes: Bit
    """Whether it has one of the modules that pass power on."""

    @classmethod
    def known(cls, cell: Cell) -> Self:
        return cls(
            {cell.module: TRUE},
            [TRUE if side in cell.wires else FALSE for side in SIDES],
            {cell.channel: TRUE},
            [TRUE if side in cell.outputs else FALSE for side in SIDES],
            {cell.toggle_channel: TRUE},
            TRUE if cell.toggle and not cell.toggle.on else FALSE,
            {cell.rotator: TRUE},
            TRUE if cell.module in DIODES else FALSE,
            TRUE if cell.module in PASSING else FALSE,
        )

    @classmethod
    def unknown(cls, f: Cnf, items: Sequence[str], channels: Sequence[Channel]) -> Self:
        """Returns any cell of these items and channels. None has a field without effect."""

        def choice(options: Sequence[T]) -> dict[T, Bit]:
            return dict(zip(options, f.one_of(len(options)), strict=True))

        module = choice([module.value for module in Module if module in items])
        is_diode = f.any(*(module.get(diode, FALSE) for diode in DIODES))
        cell = cls(
            module,
            [f.new() for _ in SIDES],
            choice([*channels]),
            [f.new() if is_diode != FALSE else FALSE for _ in SIDES],
            choice([None, *channels] if "toggle" in items else [None]),
            f.new() if "toggle" in items else FALSE,
            choice([None, *channels] if "rotator" in items else [None]),
            is_diode,
            f.any(*(module.get(each, FALSE) for each in PASSING)),
        )
        f.require(cell.channel[channels[0]], *map(cell.has, CHANNEL_MODULES))
        f.require(-cell.starts_off, cell.has("toggle"))
        sides = list(zip(cell.wires, cell.outputs, strict=True))
        for wire, output in sides:
            f.require(-output, is_diode)
            f.require(-output, wire)
            f.require(-wire, -cell.passes, *(other for other in cell.wires if other != wire))
            f.require(wire, -cell.has(Module.BRIDGE), cell.has("rotator"))
        f.require(-is_diode, *cell.outputs)
        f.require(-is_diode, *(f.all(wire, -output) for wire, output in sides))
        for item in items:
            if item != Module.WIRE:
                f.require(-cell.has(item), *cell.wires)
        return cell

    def has(self, item: str) -> Bit:
        """Tells whether the cell takes this item from the stock."""
        if item in ("toggle", "rotator"):
            return -(self.toggle if item == "toggle" else self.rotator).get(None, FALSE)
        return self.module.get(item, FALSE)

    @property
    def bits(self) -> list[Bit]:
        choices = self.module, self.channel, self.toggle, self.rotator
        chosen = (bit for choice in choices for bit in choice.values())
        return [*chosen, *self.wires, *self.outputs, self.starts_off]

    def read(self, model: set[Bit]) -> Cell:
        def chosen(options: Iterable[tuple[T, Bit]]) -> list[T]:
            return [option for option, bit in options if bit in model]

        module, toggle = chosen(self.module.items())[0], chosen(self.toggle.items())[0]
        return Cell(
            Module(module),
            "".join(chosen(zip(SIDES, self.wires, strict=True))),
            chosen(self.channel.items())[0] if module in CHANNEL_MODULES else None,
            "".join(chosen(zip(SIDES, self.outputs, strict=True))),
            Toggle(toggle, self.starts_off not in model) if toggle else None,
            chosen(self.rotator.items())[0],
        )

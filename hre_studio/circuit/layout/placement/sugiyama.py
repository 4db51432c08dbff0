"""Makes an initial placement by Sugiyama layering, with each layer ordered for few crossings."""

from dataclasses import dataclass
from random import Random

from hre_studio.circuit.layout import costs
from hre_studio.circuit.layout.netlist import Cell, Netlist
from hre_studio.circuit.layout.placement_grid import PlacementGrid
from hre_studio.circuit.model.records import BATTERIES, Type

_WIDEST_STEP = 5
_WIDEST_ROW_STEP = 4
_SWEEPS = 3

_Item = int
"""A part's id, or its complement for its signal passing through a layer."""


@dataclass(frozen=True)
class InitialPlacement:
    """Holds the placement that annealing starts from."""

    places: dict[int, Cell]
    layer_columns: tuple[int, ...]
    """The layers' columns. Parts that stand in them line up."""
    rows: range
    crossings: int = 0
    pinned: frozenset[int] = frozenset()
    """Inputs that keep their even rows, and only change places with each other."""
    switches: tuple[int, ...] = ()
    """Those that must go from top to bottom in this order."""


def earliest(netlist: Netlist, *, in_columns: bool) -> dict[int, int]:
    """Returns each part's first possible layer, or its first column when packed tight."""
    first: dict[int, int] = {}
    for id_, part in netlist.parts.items():
        edges = [netlist.edges[index] for index in netlist.into[id_]]
        first[id_] = max(
            (first[edge.source] + (netlist.gap(edge) if in_columns else 1) for edge in edges),
            default=part.tail if in_columns else 0,
        )
    return first


def least_columns(netlist: Netlist) -> int:
    return max(earliest(netlist, in_columns=True).values(), default=0) + 1


def is_input(netlist: Netlist, id_: int) -> bool:
    """Tells whether it belongs at the left: it has no input, or is a switch on a battery."""
    feeders = [netlist.parts[netlist.edges[index].source] for index in netlist.into[id_]]
    is_switch = netlist.parts[id_].element.type == Type.SWITCH
    return all(is_switch and feeder.element.type in BATTERIES for feeder in feeders)


def draft(netlist: Netlist, grid: PlacementGrid, rows: range, rng: Random) -> InitialPlacement:
    layer_of, layer_columns = _layers(netlist, grid, rng)
    inputs = [id_ for id_ in sorted(netlist.parts) if is_input(netlist, id_)]
    switches = tuple(id_ for id_ in inputs if netlist.parts[id_].element.type == Type.SWITCH)
    order = _Order(netlist, layer_of, len(layer_columns), switches, rng)
    crossings = order.improve()
    room = grid.uncovered_rows(layer_columns[0], rows)
    places = {}
    for column, items in zip(layer_columns, order.layers, strict=True):
        only_inputs = all(item >= 0 and is_input(netlist, item) for item in items)
        band = room if len(items) <= len(room) else rows
        spread = _even_rows(len(items), band) if only_inputs else _shared_rows(items, rows)
        places.update({i: (column, row) for i, row in zip(items, spread, strict=True) if i >= 0})
    has_room = 1 < len(inputs) <= (len(room) + 1) // 2
    pins = has_room and not costs.misplaced([places[id_][1] for id_ in switches])
    return InitialPlacement(
        places, layer_columns, rows, crossings, frozenset(inputs if pins else ()), switches
    )


def _layers(
    netlist: Netlist, grid: PlacementGrid, rng: Random
) -> tuple[dict[int, int], tuple[int, ...]]:
    """Returns each part's layer, and each layer's column."""
    first = earliest(netlist, in_columns=False)
    steps = max(first.values())
    # The first column is for batteries, and the last stays empty unless it is needed.
    left = grid.first_column + 1
    span = grid.columns - 1 - left
    tight = steps * max(map(netlist.gap, netlist.edges), default=1) > span
    if tight:
        first = earliest(netlist, in_columns=True)
        steps = max(first.values())
        left, span = left - 1, max(steps, span + 1)
    width = min(span, steps * _WIDEST_STEP)
    if not tight and steps and width // steps >= 3:
        width -= width % steps
    left += (span - width + 1) // 2
    layer_columns = tuple(
        left + (layer * width + steps // 2) // (steps or 1) for layer in range(steps + 1)
    )

    layer_of: dict[int, int] = {}
    for id_, part in reversed(netlist.parts.items()):
        edges = [netlist.edges[index] for index in netlist.out_of[id_]]
        last = min(
            (layer_of[edge.target] - (netlist.gap(edge) if tight else 1) for edge in edges),
            default=steps,
        )
        if part.is_objective:
            layer_of[id_] = steps
        elif is_input(netlist, id_) or not edges or (part.inputs > 1 and rng.random() < 0.5):
            layer_of[id_] = first[id_]
        else:
            layer_of[id_] = rng.randint(first[id_], last)
    return layer_of, layer_columns


def _even_rows(count: int, rows: range) -> list[int]:
    if count > (len(rows) + 1) // 2:
        return [rows[(2 * index + 1) * len(rows) // (2 * count)] for index in range(count)]
    step = max(1, min(_WIDEST_ROW_STEP, len(rows) // max(count, 1)))
    if count > 1 and step % 2 and (step + 1) * (count - 1) < len(rows):
        step += 1  # An even step has a row in the middle, for the gate that joins two.
    top = rows.start + max(0, len(rows) - 1 - step * (count - 1)) // 2
    return [min(top + step * index, rows[-1]) for index in range(count)]


def _shared_rows(items: list[_Item], rows: range) -> list[int]:
    heights = [2 if item >= 0 else 1 for item in items]
    scale = min(1.75, len(rows) / sum(heights))
    top = rows.start + (len(rows) - scale * sum(heights)) / 2
    spread = []
    for height in heights:
        spread.append(int(top + scale * height / 2))
        top += scale * height
    return spread


class _Order:
    """Orders the layers by barycentre sweeps. A signal passes a layer once, as one dummy node."""

    def __init__(
        self,
        netlist: Netlist,
        layer_of: dict[int, int],
        count: int,
        switches: tuple[int, ...],
        rng: Random,
    ) -> None:
        self._rng, self._switches = rng, frozenset(switches)
        self.layers: list[list[_Item]] = [[] for _ in range(count)]
        self._before: list[dict[_Item, list[_Item]]] = [{} for _ in range(count)]
        self._after: list[dict[_Item, list[_Item]]] = [{} for _ in range(count)]
        for id_, layer in layer_of.items():
            self.layers[layer].append(id_)
            targets = [netlist.edges[index].target for index in netlist.out_of[id_]]
            for passed in range(layer + 1, max(map(layer_of.__getitem__, targets), default=0)):
                self.layers[passed].append(~id_)
                self._join(id_ if passed == layer + 1 else ~id_, ~id_, passed)
            for target in targets:
                self._join(id_ if layer_of[target] == layer + 1 else ~id_, target, layer_of[target])
        for layer, items in enumerate(self.layers):
            rng.shuffle(items)
            self._put(layer, items)

    def _put(self, layer: int, items: list[_Item]) -> None:
        """Sets a layer's order, but with its switches sorted by id."""
        switches = iter(sorted(self._switches.intersection(items)))
        self.layers[layer] = [next(switches) if i in self._switches else i for i in items]

    def _join(self, source: _Item, target: _Item, layer: int) -> None:
        self._before[layer].setdefault(target, []).append(source)
        self._after[layer - 1].setdefault(source, []).append(target)

    def improve(self) -> int:
        """Sweeps back and forth, and returns the crossings that are left."""
        count = len(self.layers)
        found = []
        for _ in range(_SWEEPS):
            for layer in range(count - 2, -1, -1):
                self._sort(layer, self._after[layer], self.layers[layer + 1])
            for layer in range(1, count):
                self._sort(layer, self._before[layer], self.layers[layer - 1])
            found.append((self._crossings(), list(self.layers)))
        crossings, self.layers = min(found)
        return crossings

    def _sort(self, layer: int, neighbours: dict[_Item, list[_Item]], beside: list[_Item]) -> None:
        height = {item: (index + 0.5) / len(beside) for index, item in enumerate(beside)}
        items, jitter = self.layers[layer], self._rng.random
        barycentre = {
            item: sum(map(height.__getitem__, near)) / len(near) + jitter() / 100
            if (near := neighbours.get(item))
            else (index + 0.5) / len(items)
            for index, item in enumerate(items)
        }
        self._put(layer, sorted(items, key=barycentre.__getitem__))

    def _crossings(self) -> int:
        total = 0
        for items, after, following in zip(self.layers, self._after, self.layers[1:], strict=False):
            place = {item: index for index, item in enumerate(following)}
            ends = [
                end for item in items for end in sorted(map(place.__getitem__, after.get(item, ())))
            ]
            total += costs.inversions(ends)
        return total

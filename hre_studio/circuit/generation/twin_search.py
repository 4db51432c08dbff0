"""Finds the twins of a level that is drawn already. None of its elements moves."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from hre_studio.circuit.analysis.counting.symbolic import symbolic_circuit
from hre_studio.circuit.analysis.obfuscation import GUESSES, read_as
from hre_studio.circuit.editing import edits
from hre_studio.circuit.generation.twins import Twin, measured, require_plain
from hre_studio.circuit.layout.aesthetics import aesthetic_flaws
from hre_studio.circuit.layout.evaluation import draw
from hre_studio.circuit.layout.wires.taps import (
    Tap,
    has_room_for_dot,
    spliced,
    taps_on,
    with_dummy_wire,
)
from hre_studio.circuit.model.graph import nets, reach
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import BATTERIES, CAMOUFLAGED, PITCH, Element, Link, Type
from hre_studio.circuit.model.structure import require_sound
from hre_studio.circuit.repair.obfuscation_sites import Effect
from hre_studio.circuit.routing.pins import Point, city_block, offset
from hre_studio.circuit.simulation.engine import Operation
from hre_studio.core.budget import TooComplex
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.grouping import group_pairs
from hre_studio.core.problems import Refusal

MAX_WIRES = 300
_MOST_GATES = 8
_TAPS_PER_GATE = 10
_AHEAD = 6
"""How much further away a tap counts if its wire would have to run against the flow."""
_CROSSING, _ODDITY, _REDUNDANT = 0.02, 0.04, 0.08
"""The share of the wire that may differ to save one of these."""


def twins_of(level: Level, kind: str, checkpoint: Checkpoint = never_cancel) -> list[Twin]:
    """Returns a twin for each of the gates that mislead a player best, the best first.

    Raises `LevelError` for a structural error, and `Refusal` if there is no twin.
    """
    require_sound(level)
    require_plain(level)
    if not (level.switches and level.objectives):
        raise Refusal("A level needs a switch and an objective to have a twin.")
    if len(level.wires) > MAX_WIRES:
        raise Refusal(f"Twins are made of levels with up to {MAX_WIRES} wires.")
    try:
        search = _TwinSearch(level, checkpoint)
        twins = search.camouflaged() if kind == CAMOUFLAGED else search.covert()
    except TooComplex:
        raise Refusal("The circuit is too complex to tell which gate would mislead.") from None
    if twins:
        return twins[:_MOST_GATES]
    if search.lacks_room:
        raise Refusal("There is no room for a dummy wire. Move the gates apart, or tidy the level.")
    raise Refusal(f"No {kind} gate would lead a player of this level to a setting that loses.")


class _Disguise(NamedTuple):
    """Is the look of a covert gate with a dummy wire from one signal."""

    effect: Effect
    look: str
    is_redundant: bool
    """Whether one input would decide the gate that it seems to be, which a player may notice."""


class _Site(NamedTuple):
    """Is a gate that could be covert, with the dummy wires that it could get."""

    gate: Element
    on_wire: Tap | None
    """Where a new gate goes. None for one of the level's inverters."""
    dummies: list[tuple[tuple[object, ...], _Disguise, Tap]]
    """Each with its rank, the likeliest to be drawn well first."""


class _TwinSearch:
    """Rates each disguise by the logic, and draws the best of them into the level."""

    def __init__(self, level: Level, checkpoint: Checkpoint) -> None:
        self._level, self._checkpoint = level, checkpoint
        self._model = symbolic_circuit(level, checkpoint, also=level.elements)
        if self._model.wins == self._model.space.nothing:
            raise Refusal("No setting wins this level, so no disguise can mislead.")
        self._before = draw(level, checkpoint)
        if self._before.routing.failed:
            raise Refusal("The game draws no wires for this level. Untangle or tidy it first.")
        self._net, self._alive = nets(level), reach(level.objectives, level.sources)
        self._oddities = aesthetic_flaws(self._before)
        self.lacks_room = False
        """Whether a disguise that would mislead could not be drawn."""

    def camouflaged(self) -> list[Twin]:
        level, effects = self._level, {}
        for gate in self._gates(Type.AND, Type.OR):
            guess = "or" if gate.type == Type.AND else "and"
            if effect := self._effect(read_as(level, gate.id, guess)):
                effects[gate.id] = effect
        return [
            measured(self._before, draw(edits.camouflage(level, id_), self._checkpoint), effect)
            for id_, effect in sorted(effects.items(), key=lambda e: e[1].rank)[:_MOST_GATES]
        ]

    def covert(self) -> list[Twin]:
        """Disguises an inverter. Only if none always misleads, it tries a gate more."""
        taps = [
            tap
            for link in self._before.routing.paths
            if self._level.elements[self._net[link.source]].type not in BATTERIES
            for tap in taps_on(self._before, link)
            if has_room_for_dot(self._before, tap, self._checkpoint)
        ]
        twins = self._drawn(self._inverters(taps))
        if not any(twin.effect.always_misleads for twin in twins):
            twins += self._drawn(self._identities(taps))
        return sorted(twins, key=lambda twin: twin.effect.luck)

    def _gates(self, *types: Type) -> list[Element]:
        return [e for e in self._level.gates if e.type in types and e.id in self._alive]

    def _effect(self, *apparent_steps: Operation) -> Effect | None:
        """Returns what believing these steps does, if it can lead to a setting that loses."""
        space, real = self._model.space, self._model.wins
        apparent = self._model.wins_with(*apparent_steps)
        lucky = space.count(space.intersection(real, apparent))
        effect = Effect(space.count(real), space.count(apparent), lucky, keeps_solutions=True)
        return effect if effect.apparent > lucky else None

    def _inverters(self, taps: list[Tap]) -> Iterator[_Site]:
        for gate in self._gates(Type.INVERTER):
            [source] = self._level.sources[gate.id]
            yield _site(gate, None, self._disguises(gate.id, source), taps)

    def _identities(self, taps: list[Tap]) -> Iterator[_Site]:
        """Yields a new gate on each straight and free run that goes the switches' way."""
        level = self._level
        [id_] = edits.fresh_ids(level, 1)
        facing = level.elements[level.switches[0]].rotation
        for (link, _), on_run in _by_run(tap for tap in taps if tap.heading == facing).items():
            free = {tap.point for tap in on_run}
            roomy = [tap for tap in on_run if _has_room_for_gate(tap, free)]
            if roomy and link.target in self._alive:
                tap, step = roomy[len(roomy) // 2], self._model.steps[link.target]
                gate = Element(id_, Type.INVERTER, facing, *tap.point)
                inputs = tuple(id_ if source == link.source else source for source in step.inputs)
                disguises = self._disguises(id_, link.source, step._replace(inputs=inputs))
                yield _site(gate, tap, disguises, taps)

    def _disguises(self, gate: int, source: int, *fed: Operation) -> dict[int, _Disguise]:
        """Returns the best look that misleads, for each element that could give the dummy wire."""
        level, space, values = self._level, self._model.space, self._model.values
        barred = reach([gate, *(step.id for step in fed)], level.targets) | {self._net[source]}
        found = {}
        for net in sorted(set(self._net.values()).intersection(values) - barred):
            inputs, looks = (values[source], values[net]), []
            for look, join in zip(GUESSES, (space.intersection, space.union), strict=True):
                shown = Operation(gate, (source, net), look == "and", False, is_switch=False)
                if effect := self._effect(shown, *fed):
                    is_redundant = join(*inputs) in (*inputs, space.nothing, space.everything)
                    looks.append(_Disguise(effect, look, is_redundant))
            if looks:
                found[net] = min(looks, key=lambda look: (look.effect.luck, look.is_redundant))
        return {id_: found[net] for id_, net in self._net.items() if net in found}

    def _drawn(self, sites: Iterable[_Site]) -> list[Twin]:
        """Returns the best twin of each of the likeliest sites, the best first."""
        usable = sorted((s for s in sites if s.dummies), key=lambda site: site.dummies[0][0])
        self.lacks_room |= bool(usable)
        tried = (list(self._tried(site)) for site in usable[:_MOST_GATES])
        best = (min(twins, key=lambda entry: entry[0]) for twins in tried if twins)
        return [twin for _, twin in sorted(best, key=lambda entry: entry[0])]

    def _tried(self, site: _Site) -> Iterator[tuple[tuple[object, ...], Twin]]:
        before, id_, checkpoint = self._before, site.gate.id, self._checkpoint
        level = spliced(before, site.on_wire, site.gate) if site.on_wire else self._level
        function = "identity" if site.on_wire else "inverter"
        for _, (effect, look, is_redundant), tap in islice(site.dummies, _TAPS_PER_GATE):
            bare = draw(edits.retype(level, id_, Type.COVERT, (look, function)), checkpoint)
            if bare.routing.paths.get(tap.link) != before.routing.paths[tap.link]:
                continue
            with suppress(Refusal):
                after = with_dummy_wire(bare, tap, id_, checkpoint)
                if after.flaw_rank <= before.flaw_rank and after.covered <= before.covered:
                    twin = measured(before, after, effect)
                    unlikeness = (
                        _CROSSING * twin.more_crossings
                        + _ODDITY * (aesthetic_flaws(after) - self._oddities).total()
                        + _REDUNDANT * is_redundant
                        - twin.shared_wire
                    )
                    yield (effect.luck, unlikeness), twin


def _site(
    gate: Element, on_wire: Tap | None, disguises: dict[int, _Disguise], taps: list[Tap]
) -> _Site:
    """Takes only the nearest tap of each run of wire, since its neighbours would fare alike."""
    dummies = []
    for (link, _), on_run in _by_run(taps).items():
        if disguise := disguises.get(link.source):
            distance, tap = min((_remoteness(tap.point, gate), tap) for tap in on_run)
            distance += 4 * PITCH * disguise.is_redundant
            dummies.append(((disguise.effect.luck, distance), disguise, tap))
    return _Site(gate, on_wire, [*sorted(dummies, key=lambda dummy: dummy[0])])


def _by_run(taps: Iterable[Tap]) -> dict[tuple[Link, int], list[Tap]]:
    return group_pairs(((tap.link, tap.run), tap) for tap in taps)


def _has_room_for_gate(tap: Tap, free: set[Point]) -> bool:
    """Tells whether the tap lies on the grid, with free wire behind it for the way to its pins."""
    x, y = offset(tap.point, tap.heading, 0, PITCH)
    along = tap.point[tap.heading % 2]
    return not along % PITCH and any(city_block((x, y), point) < 1 for point in free)


def _remoteness(point: Point, gate: Element) -> float:
    x, y = offset((gate.x, gate.y), gate.rotation, 0, PITCH)
    ahead = ((point[0] - x) * (gate.x - x) + (point[1] - y) * (gate.y - y)) / PITCH
    off_grid = bool(point[0] % PITCH) + bool(point[1] % PITCH)
    return city_block(point, (x, y)) + _AHEAD * max(0, ahead) + PITCH * off_grid

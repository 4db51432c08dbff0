"""Defines the difficulty classes of study levels, and compares a level with them.

All but `covert` are those of ReverSim's published study.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from hre_studio.circuit.analysis.counting.solution_count import Analysis, fixed_switches
from hre_studio.circuit.model.graph import nets
from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type
from hre_studio.core.wording import counted, listed

SWITCHES = 3
MOST_INPUTS = 2


class StudyClass(NamedTuple):
    name: str
    objectives: int
    gates: range
    nonlinearities: tuple[tuple[int, ...], ...]
    """Each way that the objectives may have them, ascending."""
    solutions: int
    time: int
    camouflaged: int = 0
    covert: int = 0


CLASSES = (
    StudyClass("low", 1, range(3, 4), ((1,),), 3, 180),
    StudyClass("medium", 2, range(7, 10), ((1, 2),), 1, 600),
    StudyClass("high", 3, range(12, 19), ((1, 2, 2), (2, 2, 2)), 1, 720),
    StudyClass("camouflaged", 2, range(8, 9), ((1, 2),), 1, 900, camouflaged=1),
    StudyClass("covert", 2, range(7, 10), ((1, 2),), 1, 600, covert=1),
)


def fit(
    level: Level, analysis: Analysis, nonlinearities: Collection[int] | None
) -> tuple[StudyClass, tuple[str, ...], tuple[str, ...]]:
    """Returns a sound level's nearest class, with the misfits and remarks of `Metrics`.

    None stands for a metric that is not known.
    """
    gates, count = len(level.gates), analysis.count
    misfits = {c: tuple(_misfits(level, c, gates, count, nonlinearities)) for c in CLASSES}

    def distance(class_: StudyClass) -> tuple[int, int, int]:
        gap = max(class_.gates[0] - gates, gates - class_.gates[-1], 0)
        return abs(class_.objectives - len(level.objectives)), len(misfits[class_]), gap

    nearest = min(CLASSES, key=distance)
    origin = "generated" if nearest.covert else "published"
    remark = f"The {origin} {nearest.name} levels have a time of {nearest.time} s."
    remarks: tuple[str, ...] = () if level.time == nearest.time else (remark,)
    rolls: tuple[str, ...] = ()
    if fixed := len(fixed_switches(level)):
        has = f"It has {counted(fixed, 'fixed switch', 'fixed switches')}"
        if fixed < len(level.switches) and analysis.solved_at_start == 0:
            remarks += (f"{has}, so that it never starts solved; the class rolls all.",)
        else:
            rolls = (f"{has}; the class rolls all.",)
    return nearest, (*_misfits_of_any_class(level, rolls), *misfits[nearest]), remarks


def _misfits_of_any_class(level: Level, rolls: tuple[str, ...]) -> Iterator[str]:
    elements = level.elements
    if len(level.switches) != SWITCHES:
        yield _differs(counted(len(level.switches), "switch", "switches"), SWITCHES)
    yield from rolls
    net = nets(level)
    feeders = {net[source] for id_ in level.switches for source in level.sources[id_]}
    if sum(elements[id_].type == Type.VCC for id_ in feeders) < len(level.switches):
        yield "Not every switch has a full battery of its own."
    if wide := sum(len(sources) > MOST_INPUTS for sources in level.sources.values()):
        yield _differs(f"{counted(wide, 'gate')} of over {MOST_INPUTS} inputs", "none")


def _misfits(
    level: Level,
    class_: StudyClass,
    gates: int,
    count: int | None,
    nonlinearities: Collection[int] | None,
) -> Iterator[str]:
    if len(level.objectives) != class_.objectives:
        yield _differs(counted(len(level.objectives), "objective"), class_.objectives)
    elif nonlinearities is not None and tuple(sorted(nonlinearities)) not in class_.nonlinearities:
        allowed = ", or ".join(map(listed, class_.nonlinearities))
        yield _differs(f"nonlinearity {listed(sorted(nonlinearities))}", allowed)
    if gates not in class_.gates:
        least, most = class_.gates[0], class_.gates[-1]
        yield _differs(counted(gates, "gate"), least if least == most else f"{least} to {most}")
    camouflaged = sum(element.look == "camouflaged" for element in level.elements.values())
    if camouflaged != class_.camouflaged:
        yield _differs(counted(camouflaged, "camouflaged gate"), class_.camouflaged or "none")
    covert = sum(element.look not in (None, "camouflaged") for element in level.elements.values())
    if covert != class_.covert:
        yield _differs(counted(covert, "covert gate"), class_.covert or "none")
    if count is not None and count != class_.solutions:
        yield _differs(counted(count, "solution"), class_.solutions)


def _differs(has: str, wanted: object) -> str:
    return f"It has {has}; the class has {wanted}."

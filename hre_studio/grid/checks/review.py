"""Finds all the problems of a grid level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Problem, Severity, capped, errors_first
from hre_studio.grid.editing.edits import puzzle
from hre_studio.grid.model.level import DIODES, Channel, Level, Place
from hre_studio.grid.model.validation import entry_problems
from hre_studio.grid.proof import impossibility
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import Outcome, Verdict, no_goal_message, over_stock_message


@dataclass(frozen=True, slots=True)
class GridReview:
    """A level's problems, and the verdict on its board."""

    problems: list[Problem]
    verdict: Verdict | None


def check(level: Level) -> list[Problem]:
    """Returns every problem of the level, errors first."""
    return review(level).problems


def review(level: Level, checkpoint: Checkpoint = never_cancel) -> GridReview:
    verdict = Simulator(level).verdict(checkpoint)
    problems = [*capped(entry_problems(level)), *_stock(level), *_diodes(level)]
    if verdict:
        problems += _winning(level, verdict, checkpoint)
        problems += _deaf_channels(level)
    else:
        problems.append(_warning("no-pattern", no_goal_message(level)))
    return GridReview(errors_first(problems), verdict)


def _warning(code: str, message: str, places: Sequence[Place] = ()) -> Problem:
    cell = places[0] if places else None
    return Problem(Severity.WARNING, code, message, cell=cell, subjects=tuple(places))


def _stock(level: Level) -> Iterator[Problem]:
    for item, places in level.over_stock.items():
        message = f"{over_stock_message(level, item)} Raise the stock, or lock or remove some."
        yield Problem(Severity.ERROR, "over-stock", message, cell=places[0], subjects=tuple(places))


def _winning(level: Level, verdict: Verdict, checkpoint: Checkpoint) -> Iterator[Problem]:
    if not verdict.meets_goal:
        verb = "is" if verdict.outcome == Outcome.ENDLESS else "has"
        message = (
            f"The level holds no solution that wins: its board {verb} "
            f"{verdict.headline.lower()}. {verdict.reason}"
        )
        if reason := impossibility(level, checkpoint):
            yield Problem(Severity.ERROR, "impossible", f"No board can win. {reason}")
        yield _warning("unproven", message if reason else f"{message} Build one in unlocked cells.")
    alone = Simulator(puzzle(level)).verdict(checkpoint)
    if alone and alone.is_solved:
        yield _warning("starts-solved", "The locked cells win alone. Unlock some for the player.")


def _diodes(level: Level) -> Iterator[Problem]:
    for (x, y), cell in level.board.items():
        if cell.module in DIODES:
            wires, outputs = set(cell.wires), set(cell.outputs)
            if lacking := "output" if not wires & outputs else "" if wires - outputs else "input":
                message = (
                    f"The {cell.module_name} at {x},{y} has no wire on an {lacking} side. "
                    "Draw one, or change its outputs."
                )
                yield _warning("diode-sides", message, [(x, y)])


def _deaf_channels(level: Level) -> Iterator[Problem]:
    audible = set[Channel | None](level.due_channels)
    cause = "the pattern never emits. Choose another channel, or add it to the pattern"
    if level.outputs is not None:
        audible.update(cell.emits for cell in level.board.values())
        cause = "nothing emits. Choose another channel, or add an emitter"
    if level.is_stream:
        audible.update(level.inputs)
        cause = "is no input, and which " + cause
    for channel in level.channels:
        if channel not in audible and (
            places := [place for place, cell in level.board.items() if channel in cell.listens_to]
        ):
            message = f"Cell {places[0][0]},{places[0][1]} listens to {channel}, which {cause}."
            yield _warning("deaf-channel", message, places)

"""Builds a level from typed functions: parses them, synthesises gates, and tidies the result."""

from collections.abc import Sequence
from dataclasses import replace

from hre_studio.circuit.layout import Tidied, tidy
from hre_studio.circuit.model.labels import with_labels
from hre_studio.circuit.synthesis.functions import Functions, parse
from hre_studio.circuit.synthesis.levels import MAX_GATES, legend, level_of
from hre_studio.circuit.synthesis.network import Network
from hre_studio.circuit.synthesis.search import minimise
from hre_studio.core.cancel import Checkpoint, ShareDone, ignore_progress, never_cancel, part_of
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted


def build(
    bulbs: Sequence[str],
    dangers: Sequence[str],
    *,
    checkpoint: Checkpoint = never_cancel,
    progress: ShareDone = ignore_progress,
) -> Tidied:
    """Builds a tidied level, the same each time for the same functions. Raises `Refusal`."""
    functions = parse(bulbs, dangers)
    network = synthesise(functions, checkpoint, part_of(progress, 0, 0.5))
    level = level_of(network)
    tidied = tidy(level, checkpoint=checkpoint, progress=part_of(progress, 0.5, 1))
    sentences = (
        f"Built with {counted(network.size, 'gate')}.",
        legend("Switch", "Switches", level.switches, functions.variables),
        tidied.message,
    )
    labels = dict(zip(level.objectives, functions.names, strict=True))
    if functions.are_named:
        labels |= zip(level.switches, functions.variables, strict=True)
    message = " ".join(filter(None, sentences))
    return replace(tidied, level=with_labels(tidied.level, labels), message=message)


def synthesise(
    functions: Functions,
    checkpoint: Checkpoint = never_cancel,
    progress: ShareDone = ignore_progress,
) -> Network:
    typed = functions.as_typed
    tables = tuple(_rows(digits, "1") for digits in functions.tables)
    cares = [_rows(digits, "01") for digits in functions.tables]
    given = typed if typed.tables() == tables else None
    network = minimise(typed.switches, tables, typed.bulbs, given, checkpoint, progress, cares)
    if network is None or network.size > MAX_GATES:
        raise Refusal(f"No circuit for this was found within the limit of {MAX_GATES} gates.")
    return network


def _rows(digits: str, wanted: str) -> int:
    return int("".join("01"[digit in wanted] for digit in reversed(digits)), 2)

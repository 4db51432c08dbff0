"""Internal: lays circuits out so that the game draws them cleanly. See docs/tidy.md."""

from collections.abc import Callable, Collection
from random import Random

from hre_studio.circuit.layout.judge import Tidied, verdict
from hre_studio.circuit.layout.whole import lay_out
from hre_studio.circuit.level import Level
from hre_studio.circuit.structure import structural_problems
from hre_studio.core.cancel import Checkpoint, carry_on
from hre_studio.core.problems import LevelError

__all__ = ["Tidied", "tidy"]


def tidy(
    level: Level,
    *,
    seed: int = 0,
    effort: float = 1,
    checkpoint: Checkpoint = carry_on,
    progress: Callable[[float], None] | None = None,
) -> Tidied:
    if problems := [p for p in structural_problems(level) if p.code != "syntax"]:
        raise LevelError(problems)
    drawing = lay_out(level, Random(seed), effort, checkpoint, progress or (lambda _: None))
    return verdict(drawing, "Tidied", "")

"""The problems of studies and level lists, each tied to its file, its place and its quick fix."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from hre_studio import formats
from hre_studio.core.problems import Problem, QuickFix, Severity
from hre_studio.core.wording import quoted
from hre_studio.study.json_cst.paths import JsonPath
from hre_studio.study.json_cst.tree import Position

L = TypeVar("L")
Fix = QuickFix[Any] | None
"""It applies to what was reviewed: a study, or a list alone."""

NO_START = "The server does not start."
LOST_PHASE = "The participant loses the phase."
DEAD_END = "The participant is stuck there, after a reload too."

_WARNINGS = "missing-language", "under-controls", "no-effect"
_LONGEST_BARE_KEY = 40
_SPELLING = re.compile(r" \(`\w+`\)")


@dataclass(frozen=True, slots=True)
class StudyProblem(Problem):
    """In levelList.json, its `subjects` are the list's keys; in a level, the level's."""

    file: str = formats.CONFIG_NAME
    path: JsonPath = ()
    """In a JSON file, the way to the value, such as ("groups", "a", "phases", 2)."""
    position: Position = ()
    """The same by indices, where a repeated name would mislead."""
    quick_fix: Fix = field(default=None, compare=False)
    where: str = ""
    """Its place, if the line does not say enough."""

    @property
    def place(self) -> str:
        return self.where or (f"line {self.line}" if self.line else "")

    def labelled(self, label: str) -> str:
        """The message for the window: with a label for the path, and no `spelt` names."""
        if not self.path:
            return self.message
        before, _, cause = self.message.partition(_heading(self.path))
        return before + (f"{label}: " if label else "") + _SPELLING.sub("", cause)


def spelt(label: str, name: object) -> str:
    """Names something in a message, both as the window does and as the file does."""
    return f"{label} (`{name}`)"


def fix(label: str, edit: Callable[..., L], *arguments: object) -> QuickFix[L]:
    """A quick fix that calls the edit with the study or list, and these arguments."""
    return QuickFix(label, lambda level: edit(level, *arguments))


def in_file(
    file: str,
    code: str,
    message: str,
    line: int | None = None,
    quick_fix: Fix = None,
    subjects: tuple[Hashable, ...] = (),
) -> StudyProblem:
    severity = Severity.WARNING if code in _WARNINGS else Severity.ERROR
    return StudyProblem(
        severity, code, message, line, subjects=subjects, file=file, quick_fix=quick_fix
    )


def at_path(code: str, path: JsonPath, message: str, quick_fix: Fix = None) -> StudyProblem:
    """A problem of a value in gameConfig.json. The review adds its line."""
    problem = in_file(formats.CONFIG_NAME, code, _heading(path) + message, None, quick_fix)
    return replace(problem, path=path)


def adopted(problem: Problem, **changes: Any) -> StudyProblem:
    """A level's problem, as one of the study or list."""
    values = {each.name: getattr(problem, each.name) for each in fields(Problem)}
    return StudyProblem(**values | changes)


def dormant(problem: StudyProblem) -> StudyProblem:
    """The problem as a warning, since it lies in a part that no participant gets."""
    if not problem.is_error:
        return problem
    message = f"No participant gets this at present. {problem.message}"
    return replace(problem, severity=Severity.WARNING, message=message)


def _heading(path: JsonPath) -> str:
    return f"{''.join(map(_step, path)).removeprefix('.')}: "


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    is_bare = step.replace("-", "_").isidentifier() and len(step) <= _LONGEST_BARE_KEY
    return f".{step if is_bare else quoted(step)}"

"""The verdicts of a stream level's tests, and which of them a player may see."""

from dataclasses import dataclass

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted
from hre_studio.grid.model.level import Level
from hre_studio.grid.simulation.history import History
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import Outcome, Verdict, deciding
from hre_studio.ui.editor.runner import RunTab

VERDICT_ICONS = {
    Outcome.SOLVED: ("check-bold", "good"),
    Outcome.FAILED: ("close-thick", "error"),
    Outcome.STALLED: ("close-thick", "error"),
    Outcome.ENDLESS: ("infinity", "error"),
}


def open_steps(level: Level, *, for_player: bool) -> dict[int, int]:
    """Returns the number of steps of each test that is seen before any run, by its number."""
    tests = enumerate(level.tests or (), 1)
    return {n: len(test.steps) for n, test in tests if not (for_player and test.hidden)}


@dataclass(frozen=True, eq=False)
class StreamResults:
    """How a board does in each test of its level. Any other level has no verdicts here."""

    level: Level
    verdicts: tuple[Verdict, ...]
    for_player: bool

    @staticmethod
    def of(level: Level, checkpoint: Checkpoint, *, for_player: bool) -> "StreamResults":
        verdicts = tuple(Simulator(level).verdicts(checkpoint)) if level.tests else ()
        return StreamResults(level, verdicts, for_player)

    @property
    def failure(self) -> Verdict | None:
        """The verdict of the first test that the board does not pass."""
        verdict = deciding(self.verdicts)
        return verdict if verdict and not verdict.is_solved else None

    def disclosed(self, *, with_failure: bool) -> dict[int, int]:
        """Adds to `open_steps` the hidden test that fails first, up to its failing step."""
        steps, failure = open_steps(self.level, for_player=self.for_player), self.failure
        if with_failure and failure and failure.test and failure.step:
            steps.setdefault(failure.test, failure.step)
        return dict(sorted(steps.items()))

    def run(self, wanted: int | None) -> History:
        """Starts the wanted test if it may be seen. Else a designer gets the first that fails."""
        if not self.verdicts:
            return History(self.level)
        steps, failing = self.disclosed(with_failure=True), self.failure and self.failure.test
        usual = [*self.disclosed(with_failure=False)] if self.for_player else []
        wanted = wanted and min(wanted, len(self.verdicts))
        test = next((n for n in (wanted, *usual, failing) if n and n in steps), 1)
        return History(self.level, test, steps=steps.get(test, 1))

    def tabs(self, shown: int, *, is_told: bool) -> list[RunTab]:
        """Returns the Timeline's row of tests. Until the verdict `is_told`, it gives none away."""
        steps, tabs = self.disclosed(with_failure=is_told), []
        tests = zip(self.level.tests or (), self.verdicts, strict=True)
        for number, (test, verdict) in enumerate(tests, 1):
            name, is_seen = f"{'Hidden test' if test.hidden else 'Test'} {number}", number in steps
            icon = VERDICT_ICONS[verdict.outcome] if is_told else ("circle-small", "muted")
            tip = f"{name}: {verdict.outcome}. {verdict.reason * is_seen}" if is_told else name
            label = f"({number})" if test.hidden else str(number)
            tabs.append(RunTab(label, *icon, tip, is_seen or number == shown, number == shown))
        return tabs

    def summary(self, shown: int) -> tuple[str, str]:
        """Says how the board does in the test shown and in all, and gives the style of that."""
        verdict, failure = self.verdicts[shown - 1], self.failure
        if not failure:
            return f"Solved: the board passes {counted(len(self.verdicts), 'test')}.", "good"
        passed = sum(other.is_solved for other in self.verdicts)
        tally = f"Passes {passed} of {counted(len(self.verdicts), 'test')}."
        if verdict.is_solved:
            return f"Test {shown} passes, but test {failure.test} does not. {tally}", "error"
        return f"{verdict.headline}. {verdict.reason} {tally}", "error"

"""Edits of a stream level's tests. Tests and steps are given by their index, from 0."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from hre_studio.core.budget import Budget
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted
from hre_studio.grid.editing.step_tables.signals import TOO_MANY
from hre_studio.grid.model.level import (
    MAX_SIGNALS,
    MAX_STEPS,
    MAX_TESTS,
    Level,
    Line,
    StreamStep,
    StreamTest,
    in_channel_order,
)
from hre_studio.grid.model.validation import entry_problems
from hre_studio.grid.simulation.engine import counts_of, line_of
from hre_studio.grid.simulation.mealy_machine import FRESH, MealyMachine
from hre_studio.grid.simulation.simulator import Simulator
from hre_studio.grid.simulation.verdict import ENDLESS_TICKS

_NO_LIMIT = 1 << 62
"""A budget for work that the limits on tests already bound."""
_SPARE_TRIES = 200
_TRIES_PER_STEP = 20


def set_tests(level: Level, tests: Iterable[StreamTest]) -> Level:
    """Sets the tests, without any that has no step. Free channels in them take their role."""
    _tests(level)
    kept = tuple(test for test in tests if test.steps)
    if len(kept) > MAX_TESTS:
        raise Refusal(f"A level has at most {MAX_TESTS} tests.")
    if any(len(test.steps) > MAX_STEPS for test in kept):
        raise Refusal(f"A test has at most {MAX_STEPS} steps.")
    steps = [step for test in kept for step in test.steps]
    if any(len(line) > MAX_SIGNALS for step in steps for line in (step.inputs, step.outputs)):
        raise Refusal(TOO_MANY)
    inputs = set(level.inputs).union(*(step.inputs for step in steps))
    outputs = set(level.judged).union(*(step.outputs for step in steps))
    if both := in_channel_order(inputs & outputs):
        raise Refusal(f"{both[0].capitalize()} cannot be both an input and an output.")
    return replace(
        level, inputs=in_channel_order(inputs), outputs=in_channel_order(outputs), tests=kept
    )


def splice_tests(level: Level, at: int, count: int, new: Iterable[StreamTest] = ()) -> Level:
    """Puts tests in place of `count` others, and so adds, removes or replaces some."""
    tests = _tests(level)
    return set_tests(level, (*tests[:at], *new, *tests[at + count :]))


def move_test(level: Level, test: int, to: int) -> Level:
    return splice_tests(splice_tests(level, test, 1), to, 0, [_tests(level)[test]])


def set_hidden(level: Level, test: int, hidden: bool) -> Level:
    return splice_tests(level, test, 1, [replace(_tests(level)[test], hidden=hidden)])


def splice_steps(
    level: Level, test: int, at: int, count: int, new: Iterable[StreamStep] = ()
) -> Level:
    """Puts steps in place of `count` others. A test goes with its last step."""
    old = _tests(level)[test]
    steps = (*old.steps[:at], *new, *old.steps[at + count :])
    return splice_tests(level, test, 1, [replace(old, steps=steps)])


def move_step(level: Level, test: int, step: int, to: int) -> Level:
    steps = list(_tests(level)[test].steps)
    steps.insert(to, steps.pop(step))
    return splice_steps(level, test, 0, len(steps), steps)


def fill_in_outputs(level: Level, checkpoint: Checkpoint = never_cancel) -> Level:
    """Makes every test expect what the level's board does."""
    machine = _machine(level, checkpoint)

    def filled(index: int, test: StreamTest) -> Iterator[StreamStep]:
        outputs = machine.outputs(counts_of(step.inputs) for step in test.steps)
        for number, (step, output) in enumerate(zip(test.steps, outputs, strict=True), 1):
            where = f"Step {number} of test {index + 1}"
            if output is None:
                raise Refusal(f"{where} does not end in {ENDLESS_TICKS:,} ticks on this board.")
            if sum(output) > MAX_SIGNALS:
                raise Refusal(f"{where} emits more than the {MAX_SIGNALS} signals of a step.")
            is_right = output == counts_of(step.outputs)
            yield step if is_right else replace(step, outputs=line_of(output))

    tests = enumerate(_tests(level))
    return set_tests(level, (replace(test, steps=tuple(filled(at, test))) for at, test in tests))


def add_random_tests(
    level: Level,
    count: int,
    steps: int,
    seed: int,
    *,
    hidden: bool = True,
    most: int | None = None,
    checkpoint: Checkpoint = never_cancel,
) -> Level:
    """Adds up to `count` tests that the level lacks, with the outputs of its board.

    Up to `most` signals of each input arrive in a step. By default the arrivals are those of the
    level's tests, so that the task stays the same; without any, `most` is 1.
    """
    machine, tests = _machine(level, checkpoint), list(_tests(level))
    if not 1 <= steps <= MAX_STEPS:
        raise Refusal(f"A test has 1 to {MAX_STEPS} steps.")
    if not 1 <= count <= MAX_TESTS - len(tests):
        room = counted(MAX_TESTS - len(tests), "more test")
        raise Refusal(f"A level has at most {MAX_TESTS} tests, so there is room for {room}.")
    if most is not None and not 0 <= most * len(level.inputs) <= MAX_SIGNALS:
        raise Refusal(f"A step has 0 to {MAX_SIGNALS} signals in.")
    require_passing(level, checkpoint)
    rng = random.Random(seed)

    def arrivals() -> Line:
        if most is None and any(level.alphabet):
            return rng.choice(level.alphabet)
        limit = 1 if most is None else most
        return tuple(channel for channel in level.inputs for _ in range(rng.randint(0, limit)))

    wanted = len(tests) + count
    known = {tuple(in_channel_order(step.inputs) for step in test.steps) for test in tests}
    for _ in range(count + _SPARE_TRIES):
        if len(tests) == wanted:
            break
        drawn = tuple(islice(_random_steps(machine, arrivals), steps))
        stream = tuple(step.inputs for step in drawn)
        if drawn and stream not in known:
            known.add(stream)
            tests.append(StreamTest(drawn, hidden))
    if len(tests) == wanted - count:
        raise Refusal("No new test was found that the board can finish. Try more steps.")
    return set_tests(level, tests)


def require_passing(level: Level, checkpoint: Checkpoint) -> None:
    """Raises `Refusal` unless the board passes the tests, which new ones could then contradict."""
    verdict = Simulator(level).verdict(checkpoint)
    if verdict and not verdict.meets_goal:
        raise Refusal(
            f"New tests take their outputs from your board, which does not pass test "
            f"{verdict.test}. {verdict.reason} Correct it, or use Fill In Outputs."
        )


def _random_steps(machine: MealyMachine, arrivals: Callable[[], Line]) -> Iterator[StreamStep]:
    """Yields steps that fit a test, until several draws in a row have not."""
    state, misses = FRESH, 0
    while misses < _TRIES_PER_STEP:
        inputs = arrivals()
        output, after = machine.step(state, counts_of(inputs))
        misses += 1
        if output and sum(output) <= MAX_SIGNALS:
            state, misses = after, 0
            yield StreamStep(inputs, line_of(output))


def _machine(level: Level, checkpoint: Checkpoint) -> MealyMachine:
    _tests(level)
    if not level.outputs:
        raise Refusal("The level has no output. Mark a channel as one first.")
    if not any(cell.emits in level.outputs for cell in level.board.values()):
        raise Refusal("The board has no emitter on an output. Build your solution first.")
    if any(entry_problems(level, with_stock=False)):
        raise Refusal("The board has invalid cells. Correct those that Problems lists first.")
    return MealyMachine(level, Budget(checkpoint, _NO_LIMIT))


def _tests(level: Level) -> tuple[StreamTest, ...]:
    if level.tests is None:
        raise Refusal("Only a stream level has tests. Choose that goal first.")
    return level.tests

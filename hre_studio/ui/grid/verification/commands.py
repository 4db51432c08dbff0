"""Handles the commands that take a stream level's tests from its board, or check the two."""

import random
from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.wording import counted
from hre_studio.grid.editing import stream_tests
from hre_studio.grid.model.level import MAX_SIGNALS, MAX_STEPS, MAX_TESTS, Level
from hre_studio.ui.editor.preview_dialog import apply_result
from hre_studio.ui.editor.tools import Edit
from hre_studio.ui.grid.verification.compare import CompareDialog
from hre_studio.ui.grid.verification.machine import MachineDialog
from hre_studio.ui.grid.verification.strengthen import StrengthenDialog
from hre_studio.ui.grid.view.canvas import GridCanvas
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import check_box
from hre_studio.ui.widgets.commands import Handlers
from hre_studio.ui.widgets.task import run_task


def verification_handlers(editor: GridCanvas) -> Handlers:
    if (tests := editor.level.tests) is None:
        return {}
    handlers: Handlers = {"add-tests": lambda: _add_tests(editor)} if len(tests) < MAX_TESTS else {}
    if tests:
        handlers |= {
            "fill-outputs": lambda: _fill_in_outputs(editor),
            "strengthen-tests": lambda: StrengthenDialog(editor).run(),
            "compare": lambda: CompareDialog(editor).run(),
            "state-machine": lambda: MachineDialog(editor).run(),
        }
    return handlers


def _edit(editor: GridCanvas, title: str, edit: Callable[[Level, Checkpoint], Level]) -> bool:
    before, worker = editor.level, editor.services.tasks
    after = run_task(
        editor.view, worker, title, "Running the board…", lambda run: edit(before, run.checkpoint)
    )
    return after is not None and apply_result(editor, before, Edit(title.capitalize(), after))


def _fill_in_outputs(editor: GridCanvas) -> None:
    before = editor.level.steps
    if _edit(editor, "Fill In Outputs", stream_tests.fill_in_outputs):
        changed = sum(old != new for old, new in zip(before, editor.level.steps, strict=True))
        same = "The tests already expect what the board does."
        editor.say(f"Changed the outputs of {counted(changed, 'step')}." if changed else same)


def _add_tests(editor: GridCanvas) -> None:
    level, had = editor.level, len(editor.level.tests or ())
    count = QSpinBox(minimum=1, maximum=MAX_TESTS - had, value=3)
    steps = QSpinBox(minimum=1, maximum=MAX_STEPS, value=8)
    most = QSpinBox(minimum=1, maximum=MAX_SIGNALS // max(len(level.inputs), 1))
    if any(level.alphabet):
        most.setMinimum(0)
        most.setSpecialValueText("As in the present tests")
        most.setValue(0)
    hidden = check_box("Hide them from the player", checked=had > 0)
    if not dialogs.ask_form(
        editor.view,
        "Add Tests",
        "The inputs are random, and the outputs are what your board does.",
        ("&Tests", count),
        ("&Steps in each", steps),
        ("&Most signals of an input in a step", most),
        ("", hidden),
    ):
        return
    size, seed = (count.value(), steps.value()), random.randrange(1 << 32)
    limit, hides = most.value() or None, hidden.isChecked()

    def added(level: Level, checkpoint: Checkpoint) -> Level:
        return stream_tests.add_random_tests(
            level, *size, seed, hidden=hides, most=limit, checkpoint=checkpoint
        )

    if _edit(editor, "Add Tests", added):
        editor.runner.show_test(had + 1)
        editor.say(f"Added {counted(len(editor.level.tests or ()) - had, 'test')}.")

"""The Repair page: single edits that make a level solvable, or take solutions away."""

from hre_studio.circuit.analysis import Analysis
from hre_studio.circuit.analysis.overview import Overview
from hre_studio.circuit.repair.repairs import RepairTarget, find_repairs
from hre_studio.core.fields import Number
from hre_studio.ui.circuit.analysis.page import Page
from hre_studio.ui.circuit.analysis.proposals import ProposalList
from hre_studio.ui.circuit.debugging.canvas import SimulationCanvas
from hre_studio.ui.widgets.basic import check_box, named, row
from hre_studio.ui.widgets.field_inputs import NumberInput


class RepairsPage(Page):
    title, help = "Repair", "Single edits that change which settings win"

    def __init__(self, editor: SimulationCanvas) -> None:
        super().__init__(editor)
        self._analysis: Analysis | None = None
        self._most = 1
        self.never_solved = check_box(
            "Never starts solved",
            checked=True,
            tip="No roll of the random switches may win without a click",
        )
        self.limits = check_box(
            "Max. solutions", tip="No more than this number of settings may win"
        )
        self.most = named(
            NumberInput(Number(1, 10**9), self._set_most, editor.say), "Max. solutions"
        )
        self.most.show_value(self._most)
        for box in (self.never_solved, self.limits):
            box.clicked.connect(self._search)
        self.proposals = ProposalList(editor)
        self.lay_out(self.never_solved, row(self.limits, self.most), self.proposals, spacing=4)

    def show_overview(self, found: Overview) -> None:
        self._analysis = found.analysis
        self._search()

    def retire(self) -> None:
        self._analysis = None
        self.proposals.retire()

    def _set_most(self, most: object, _run: object) -> None:
        assert isinstance(most, int)
        self._most = most
        self.most.show_value(most)
        self.limits.setChecked(True)
        self._search()

    def _search(self) -> None:
        if not (analysis := self._analysis):
            return
        level = self.editor.level
        goal = RepairTarget(
            self.never_solved.isChecked(), self._most if self.limits.isChecked() else None
        )
        if analysis.count is None:
            self.proposals.say("The circuit is too complex to search for edits.")
        elif goal.is_met(analysis.count, bool(analysis.solved_at_start)):
            self.proposals.say(
                "Nothing to repair: the level can be solved, and is as you ask above."
            )
        else:
            self.proposals.search(
                lambda checkpoint: find_repairs(level, goal, checkpoint),
                "No single edit does all that you ask above.",
            )

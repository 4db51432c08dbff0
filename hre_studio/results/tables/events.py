"""The table with a row for each event of a play."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.table import BOOLEAN, INTEGER, NUMBER, TEXT, Column
from hre_studio.results import record
from hre_studio.results.plays import PLAY_COLUMNS
from hre_studio.results.selection import Selection

_OF_THE_PLAY = 5
EVENT_COLUMNS = (
    *PLAY_COLUMNS[:_OF_THE_PLAY],
    Column("event", "Event", INTEGER, "Counts the play's events. 0 is its start."),
    Column("seconds", "Seconds", NUMBER, "Since the level's first appearance."),
    Column(
        "action",
        "Action",
        TEXT,
        "start; click on a switch; a wrong or solved Confirm; auto-confirm by the game; simulate "
        "and go on, which open and close the power view; draw, erase, clear and tool for notes; "
        "pop-up and close pop-up; reload; skip; time-out; continue. In a grid level: edit, hint, "
        "or a run's verdict.",
    ),
    Column(
        "target",
        "Target",
        TEXT,
        "The switches or cells that changed, with semicolons between them; or the name of the "
        "tool or the pop-up. A reload opens closed switches that have no power.",
    ),
    Column("setting", "Setting", TEXT, "The switches after the event, as in 3=0 4=1."),
    Column("wins", "Wins", BOOLEAN, "Whether that setting wins. Both are empty without a level."),
)


def event_rows(
    selection: Selection, checkpoint: Checkpoint = never_cancel
) -> Iterator[Sequence[object]]:
    for row in selection.rows:
        checkpoint()
        play, head = row.record, row[:_OF_THE_PLAY]
        moves = record.Move(0.0, "start"), *play.moves
        states: Iterator[tuple[str | None, bool | None]] = repeat((None, None))
        if circuit := selection.results.levels[row.level_key].circuit:
            settings = circuit.start_of(play), *circuit.settings(play)
            states = zip(map(circuit.spelt_out, settings), map(circuit.wins, settings), strict=True)
        for number, (move, state) in enumerate(zip(moves, states, strict=False)):
            target = move.data if move.action in record.CHROME else "; ".join(move.parts)
            yield *head, number, move.seconds, move.action, target, *state

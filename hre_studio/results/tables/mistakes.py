"""Finds where on one circuit the players began, what they got wrong, and what deceived them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hre_studio.circuit.analysis.audit import audit
from hre_studio.circuit.analysis.phrases import percent
from hre_studio.circuit.model.structure import structural_problems
from hre_studio.core.cancel import Checkpoint, never_cancel
from hre_studio.core.table import BOOLEAN, INTEGER, NUMBER, TEXT, Column, Table
from hre_studio.core.wording import listed
from hre_studio.results import record
from hre_studio.results.circuits import PlayedCircuit
from hre_studio.results.plays import PlayRow
from hre_studio.results.tables.intervals import share, wilson_interval

_SWITCH_COLUMNS = (
    Column("switch", "Switch", INTEGER, "Its id.", str),
    Column("first", "First", INTEGER, "The plays in which it was the first to be clicked."),
    Column("first_share", "Share", NUMBER, "Of the plays with any click.", percent),
    Column("clicks", "Clicks", INTEGER, "On it, in all plays together."),
)
_WRONG_COLUMNS = (
    Column("setting", "Setting", TEXT, "A digit for each switch by ascending id, 1 for closed."),
    Column("confirms", "Confirms", INTEGER, "How often it was confirmed."),
    Column("participants", "Players", INTEGER, "The participants who confirmed it."),
    Column(
        "looks_right",
        "Looks right",
        BOOLEAN,
        "It would win if the covert gates were what they look like.",
    ),
)
_GATE_COLUMNS = (
    Column("gate", "Covert gate", TEXT, "The gates that are taken for what they look like."),
    Column("deceived", "Would win", INTEGER, "The wrong Confirms that would then have won."),
    Column("wrong_confirms", "of", INTEGER, "All wrong Confirms."),
    Column("share", "Share", NUMBER, "The measure of whether the deception worked.", percent),
    Column("low", "from", NUMBER, "The lower end of Wilson's 95% interval.", percent),
    Column("high", "to", NUMBER, "The upper end of Wilson's 95% interval.", percent),
    Column(
        "chance",
        "By chance",
        NUMBER,
        "The share that guessing gives: of all settings that lose, those that would then win.",
        percent,
    ),
)


class Mistakes(NamedTuple):
    """The tables on one circuit."""

    switches: Table
    wrong_settings: Table
    """The most frequent first."""
    covert_gates: Table
    """A row for each gate by ascending id, and one for all together if there are several."""


def mistakes(
    circuit: PlayedCircuit, rows: Sequence[PlayRow], checkpoint: Checkpoint = never_cancel
) -> Mistakes:
    first = Counter(row.first_switch for row in rows if row.first_switch is not None)
    clicks: Counter[str] = Counter()
    tried: list[tuple[int, str | int]] = []
    for row in rows:
        checkpoint()
        clicks.update(p for m in row.record.moves if m.action == record.CLICK for p in m.parts)
        if row.wrong_confirms:
            tried += ((each, row.participant) for each in circuit.wrong_settings(row.record))
    switches = [
        (id_, first[id_], share(first[id_], first.total()), clicks[record.switch_part(id_)])
        for id_ in circuit.level.switches
    ]
    times, players = (Counter(setting for setting, _ in pairs) for pairs in (tried, set(tried)))
    gates = circuit.covert_gates
    wrong = [
        (circuit.digits(each), times[each], players[each], circuit.wins(each, gates))
        for each in sorted(times, key=lambda setting: (-times[setting], setting))
    ]
    shown = len(_WRONG_COLUMNS) - (not gates)
    return Mistakes(
        Table(_SWITCH_COLUMNS, switches),
        Table(_WRONG_COLUMNS[:shown], [row[:shown] for row in wrong]),
        _deceptions(circuit, times, checkpoint),
    )


def _deceptions(circuit: PlayedCircuit, times: Counter[int], checkpoint: Checkpoint) -> Table:
    gates, level, chances = circuit.covert_gates, circuit.level, {}
    if gates and not structural_problems(level) and (found := audit(level, checkpoint)):
        losing = 2 ** len(level.switches) - found.real.count
        for each in filter(None, (*found.covert, found.as_it_looks)):
            chances[each.gates] = share(each.apparent.count - each.lucky.count, losing)
    rows = []
    for believed in dict.fromkeys([*((gate,) for gate in gates), gates] if gates else []):
        checkpoint()
        part = sum(count for setting, count in times.items() if circuit.wins(setting, believed))
        whole = times.total()
        measured = part, whole, share(part, whole), *wilson_interval(part, whole)
        rows.append((listed(believed), *measured, chances.get(believed)))
    return Table(_GATE_COLUMNS, rows)

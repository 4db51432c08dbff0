from pathlib import Path

import click

from hre_studio import circuit
from hre_studio.circuit.analysis import MAX_SWITCHES, Analysis
from hre_studio.cli import common

_SHOWN = 16


@click.command("solve")
@click.argument("file", type=common.FILE)
@common.encoding_option
@common.json_option
def command(file: Path, encoding: str, as_json: bool) -> None:
    """Find a circuit's solutions."""
    if common.is_grid(file):
        raise common.WrongCall("solve takes a circuit level. For a grid level's verdict, use run.")
    with common.reporting(file, as_json):
        analysis = circuit.solve(circuit.load(file, encoding))
    if as_json:
        keys = "switches", "count", "solutions", "min_flips", "solved_at_start", "outputs"
        common.print_json({key: getattr(analysis, key) for key in keys})
    else:
        common.print_table(_rows(analysis))
    common.finish(analysis.count != 0)


def _rows(analysis: Analysis) -> list[tuple[str, object]]:
    rows: list[tuple[str, object]] = [("Switches", " ".join(map(str, analysis.switches)) or "none")]
    if analysis.count is None or analysis.solutions is None:
        return [*rows, ("Solutions", f"not counted: the limit is {MAX_SWITCHES} switches")]
    rows.append(("Solutions", f"{analysis.count:,} of {1 << len(analysis.switches):,} settings"))
    if analysis.count and analysis.switches:
        more = " ..." if analysis.count > _SHOWN else ""
        rows += [
            ("Winning (1 = closed)", " ".join(analysis.solutions[:_SHOWN]) + more),
            ("Fewest clicks", analysis.min_flips),
            ("Starts solved", f"{analysis.solved_at_start:.1%} of the time"),
        ]
    outputs = (analysis.outputs or {}).items()
    return rows + [(f"Objective {id_} gets", table) for id_, table in outputs if len(table) <= 64]

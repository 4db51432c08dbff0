"""The `generate` command, which makes random circuit levels or variants of one."""

import re
import secrets
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from hre_studio.circuit import generation
from hre_studio.circuit.analysis.equivalence import puzzle_key
from hre_studio.circuit.generation import PRESETS, Constraints, Exhausted, Levels
from hre_studio.circuit.generation.folder import Key, OutputFolder, levels_in
from hre_studio.circuit.model.level import Level
from hre_studio.cli import common, progress_bars

_SEEDS = 1_000_000


def _gate_range(_: click.Context, __: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text)):
        raise click.BadParameter(f"{text!r} is no number such as 8, and no range such as 7-9.")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


@click.command("generate")
@click.option("--class", "study_class", type=click.Choice(tuple(PRESETS)), help="The study class.")
@click.option(
    "--count",
    type=click.IntRange(1, generation.MAX_COUNT),
    default=1,
    metavar="N",
    help="How many levels; 1 by default.",
)
@click.option("--seed", type=int, metavar="N", help="Repeats a run; a new one by default.")
@click.option("--switches", type=int, metavar="N", help="In place of the class's.")
@click.option("--objectives", type=int, metavar="N", help="Bulbs and danger signs together.")
@click.option("--gates", callback=_gate_range, metavar="N[-M]", help="Inverters count too.")
@click.option("--solutions", type=int, metavar="N", help="The settings that win.")
@click.option("--camouflaged", type=int, metavar="N", help="Gates under an ink blot.")
@click.option("--covert", type=int, metavar="N", help="Gates whose symbol lies.")
@click.option("--time", type=int, metavar="SECONDS", help="The expected solving time.")
@click.option(
    "--twins",
    type=click.Choice(generation.TWIN_KINDS),
    help="Give each level a twin with one such gate, named like high-01-covert.txt.",
)
@click.option(
    "--never-starts-solved",
    is_flag=True,
    help="Fix as few switches as it takes, so that no roll of the others wins.",
)
@click.option(
    "--variants-of",
    "original",
    type=common.FILE,
    metavar="FILE",
    help="Make variants of this level: the same gates, with other solutions.",
)
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to. It is made if need be.",
)
@click.option("--overwrite", is_flag=True, help="Number from 1, and replace levels of those names.")
@common.encoding_option
def command(
    count: int,
    seed: int | None,
    twins: str | None,
    never_starts_solved: bool,
    original: Path | None,
    folder: Path,
    overwrite: bool,
    encoding: str,
    **flags: Any,
) -> None:
    """Generate different circuit levels of a study class, or variants of one level.

    Files are named like high-01.txt. Numbers go on after those that DIR has already,
    and the puzzles that it holds are not made again.
    """
    given = {name: value for name, value in flags.items() if value is not None}
    if bool(original) == bool(given):
        raise common.UsageFailure(
            "Give either --class or constraints such as --switches, or else --variants-of alone."
        )
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    key: Key
    if original:
        stem, key = f"{original.stem}-variant", generation.variant_key
        make = partial(generation.variants, _original(original, encoding))
    else:
        constraints = _constraints(given)
        stem = constraints.name
        make, key = partial(generation.generate, constraints), puzzle_key
    with common.reporting(folder):
        output = OutputFolder(folder, stem, key, count, twins=twins, overwrite=overwrite)
        beside = levels_in(folder, without=output.replaced)
        with common.reporting(original or folder):
            levels = make(
                count,
                seed,
                twins=twins,
                never_starts_solved=never_starts_solved,
                beside=beside,
                goes_on=True,  # Another run can get to the folder first with some of them.
            )
        folder.mkdir(parents=True, exist_ok=True)
    with common.reporting(folder), closing(levels):
        common.finish(_write(levels, count, output, seed))


def _constraints(given: dict[str, Any]) -> Constraints:
    constraints = replace(PRESETS.get(given.get("study_class", ""), Constraints()), **given)
    if "gates" in given or "study_class" in given:
        return constraints
    obfuscated = constraints.camouflaged + constraints.covert
    gates = generation.usual_gates(constraints.switches, constraints.objectives, obfuscated)
    return replace(constraints, gates=gates)


def _original(path: Path, encoding: str) -> Level:
    common.refuse_grid(path, "--variants-of")
    with common.reporting(path):
        return common.load_circuit(path, encoding)


def _write(levels: Levels, count: int, output: OutputFolder, seed: int) -> bool:
    """Saves each level as soon as it is made, and says what it wrote however the run ends."""
    lines: list[str] = []
    shortfall = "Another run has written the remaining levels to the folder."
    try:
        with progress_bars.by_share("Generating") as progress:
            try:
                for generated in levels:
                    for path, made in zip(output.add(generated), generated.pair, strict=False):
                        lines.append(f"{click.format_filename(path)}: {made.message}")
                    progress(len(output.written) / count)
                    if len(output.written) == count:
                        return True
            except Exhausted as exhausted:
                shortfall = str(exhausted)
    finally:
        click.echo("\n".join([*lines, f"Wrote {output.summary}, with --seed {seed}."]))
    click.echo(f"Error: {shortfall}", err=True)
    return False

"""Imports a design file as a level: picks its reader, minimises the logic, and tidies it."""

from dataclasses import replace
from pathlib import Path

from hre_studio import formats
from hre_studio.circuit.hdl import bench, blif, pla, spreadsheet, verilog
from hre_studio.circuit.hdl.design import Design
from hre_studio.circuit.hdl.source import read_lines
from hre_studio.circuit.layout import Tidied, tidy
from hre_studio.circuit.model.labels import with_labels
from hre_studio.circuit.synthesis.levels import MAX_GATES, legend, level_of
from hre_studio.circuit.synthesis.network import Network
from hre_studio.circuit.synthesis.notation.source import MAX_SWITCHES
from hre_studio.circuit.synthesis.search import minimise
from hre_studio.core.cancel import Checkpoint, ShareDone, ignore_progress, never_cancel, part_of
from hre_studio.core.files import UTF8, AnyPath
from hre_studio.core.problems import Refusal
from hre_studio.core.wording import counted, listed, quoted

_READERS = {formats.BENCH: bench.read, formats.PLA: pla.read, formats.TRUTH_TABLE: spreadsheet.read}
_MOST_SHRUNK = 4 * MAX_GATES


def has_modules(path: Path) -> bool:
    """Tells whether a top module can be chosen in a file of this format."""
    return formats.by_name(path) not in _READERS


def import_hdl(
    path: AnyPath,
    *,
    as_signs: bool = False,
    top: str | None = None,
    keep_gates: bool = False,
    encoding: str = UTF8,
    checkpoint: Checkpoint = never_cancel,
    progress: ShareDone = ignore_progress,
) -> Tidied:
    """Makes a tidied level from a file in one of `formats.IMPORTED`.

    `keep_gates` leaves out the search for a smaller circuit. Raises `OSError` if the file cannot
    be read, and `Refusal` for all else.
    """
    design = _read(Path(path), top, encoding, checkpoint)
    name, network = quoted(design.name), design.network
    if not keep_gates:
        network = _shrunk(design, checkpoint, part_of(progress, 0, 0.5))
    if network is None or network.size > MAX_GATES:
        size = f"{network.size:,}" if network else "too many"
        raise Refusal(f"{name} takes {size} gates, and the limit is {MAX_GATES}.")
    level = level_of(network._replace(bulbs=(not as_signs,) * len(design.outputs)))
    ports = zip(
        (*level.switches, *level.objectives), (*design.inputs, *design.outputs), strict=True
    )
    level = with_labels(level, dict(ports))
    tidied = tidy(level, checkpoint=checkpoint, progress=part_of(progress, 0.5, 1))
    objective = "Danger sign" if as_signs else "Bulb"
    sentences = (
        f"Imported {name} with {counted(network.size, 'gate')}.",
        legend("Switch", "Switches", level.switches, design.inputs),
        legend(objective, f"{objective}s", level.objectives, design.outputs),
        tidied.message,
        *design.notes,
    )
    return replace(tidied, message=" ".join(filter(None, sentences)))


def _read(path: Path, top: str | None, encoding: str, checkpoint: Checkpoint) -> Design:
    format_ = formats.by_name(path)
    if format_ not in formats.IMPORTED:
        extensions = listed(
            (extension for f in formats.IMPORTED for extension in f.extensions), "or"
        )
        raise Refusal(f"{path.name} cannot be imported. The name of a design ends in {extensions}.")
    lines = read_lines(path, encoding)
    if format_ in (formats.VERILOG, formats.SYSTEM_VERILOG):
        return verilog.read(path, lines, top, encoding, checkpoint)
    if format_ is formats.BLIF:
        return blif.read(path, lines, top, checkpoint)
    if top is not None:
        raise Refusal(f"{path.name} has no modules, so none can be the top.")
    return _READERS[format_](path.stem, lines, checkpoint)


def _shrunk(design: Design, checkpoint: Checkpoint, progress: ShareDone) -> Network | None:
    """Minimises the design if it is small enough for whole truth tables."""
    given, switches = design.network, len(design.inputs)
    small = given if given and given.size <= _MOST_SHRUNK and switches <= MAX_SWITCHES else None
    if not (tables := design.tables or (small and small.tables())):
        return given
    bulbs = [True] * len(tables)
    return minimise(switches, tables, bulbs, small, checkpoint, progress, design.cares) or given

"""The file formats that the studio knows, and the one place that tells what a file is.

Nothing here parses a file, so a command can choose its reader before it imports one.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from hre_studio.core import wording
from hre_studio.core.files import read_regular
from hre_studio.core.problems import LevelError, Refusal

LIST_NAME = "levelList.json"
CONFIG_NAME = "gameConfig.json"
DATABASE_NAME = "reversim.db"
SQLITE_HEAD = b"SQLite format 3\0"


class Format(NamedTuple):
    """A file format, recognised by its extensions and optionally by its content."""

    noun: str
    extensions: tuple[str, ...]
    mark: bytes = b""
    """A pattern that tells its files from others with the same extension."""

    @property
    def extension(self) -> str:
        return self.extensions[0]

    @property
    def patterns(self) -> str:
        """The filter for a file dialog."""
        return " ".join(f"*{extension}" for extension in self.extensions if extension)

    def is_in(self, data: bytes) -> bool:
        # Without its zero bytes, UTF-16 shows the mark too.
        return bool(re.search(self.mark, data.replace(b"\0", b""), re.IGNORECASE | re.MULTILINE))


CIRCUIT = Format(
    "circuit level",
    (".txt", ""),
    # The § as UTF-8, Windows, Mac and DOS write it, and as a wrong decoding leaves it.
    rb"(?:^|\r)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[ \t]*(?:element|time)(?:[ \t]|\xc2\xa0)*"
    rb"(?:(?:\xc3\x82)?\xc2\xa7|[\xa7\xa4\xf5\x15]|\xef\xbf\xbd|\xc3\xaf\xc2\xbf)",
)
GRID = Format("grid level", (".grid.json", ".json"), rb'"format"\s*:\s*"hre-grid"')
PACK = Format("pack", (".pack.json", ".json"), rb'"format"\s*:\s*"hre-pack"')
PLAYER_RESULTS = Format(
    "player's results file", (".results.json", ".json"), rb'"format"\s*:\s*"hre-results"'
)
_OWN_JSON = (GRID, PACK, PLAYER_RESULTS)
LEVEL_LIST = Format("level list", (".json",))
STUDY = Format("study", (".json",))
"""A folder that holds a gameConfig.json, or that file."""
DATABASE = Format("results database", (".db", ".sqlite", ".sqlite3"), rb"\ASQLite format 3")
SOLUTION_CODES = Format(
    "file of solution codes",
    (".txt",),
    rb"^[^\w\n]*HRE[0-9]{1,4}-[a-z0-9]|\bHRE[0-9]{1,4}-[a-z0-9-]{1,40}-[0-9a-f]{8}",
)
ATTEMPT = Format("attempt", (".json",), rb'"format"\s*:\s*"hre-attempt"')

VERILOG = Format("Verilog design", (".v",))
SYSTEM_VERILOG = Format("SystemVerilog design", (".sv",))
BLIF = Format("BLIF netlist", (".blif",))
BENCH = Format("ISCAS netlist", (".bench",))
PLA = Format("PLA table", (".pla",))
TRUTH_TABLE = Format("truth table", (".csv",))
IMPORTED = (VERILOG, SYSTEM_VERILOG, BLIF, BENCH, PLA, TRUTH_TABLE)
"""The formats that become a circuit level."""

PICTURES = tuple(Format(f"{name.upper()} picture", (f".{name}",)) for name in ("png", "svg", "pdf"))
WAVEFORM = Format("waveform", (".vcd",))
PAGE = Format("web page", (".html", ".htm"))
# These share their extension with what people write by hand, and so are told by their head.
VERILOG_EXPORT = Format("level's Verilog", (".v",), rb"\A// A switch is 1 when it is closed\.")
REPORT_PAGE = Format("report", PAGE.extensions, rb"^<title>.*: level report</title>")
GAME_PAGE = Format(
    "published game", PAGE.extensions, rb'^<meta name="generator" content="HRE Studio player'
)
REPORT_LATEX = Format("report", (".tex",), rb"\A% Tables from HRE Studio")
REPORT_ARCHIVE = Format("report", (".zip",), rb"(?s)\APK.{0,28}hre-report/main\.tex")
REPORT_TABLE = Format("report", (".csv",), rb'\A(?:\xef\xbb\xbf)?"?file"?[,;\t]"?kind\b')
REPORTS = REPORT_PAGE, REPORT_TABLE, REPORT_LATEX, REPORT_ARCHIVE
RESULTS_PAGE = Format("page of results", PAGE.extensions, rb"^<title>.*: results</title>")
PLAYS_TABLE = Format("table of plays", (".csv",), rb"\Aparticipant,play,.*,outcome,")
EVENTS_TABLE = Format("table of events", (".csv",), rb"\Aparticipant,play,.*,event,")
CODEBOOK = Format("codebook", (".csv",), rb"\Atable,column,type,meaning")
PLOTS = tuple(Format("plot", (extension,), rb"Matplotlib v") for extension in (".svg", ".pdf"))

_UNSUPPORTED = (
    Format("VHDL design", (".vhd", ".vhdl")),
    Format("Verilog header", (".vh", ".svh")),
    Format("AIGER netlist", (".aag", ".aig")),
    Format("file of equations", (".eqn",)),
    Format("EDIF netlist", (".edif", ".edf", ".edn")),
    Format("DIMACS formula", (".cnf", ".dimacs")),
    Format("KISS state table", (".kiss", ".kiss2")),
    Format("Logic Friday project", (".lfcn",)),
    Format("circuit simulator's project", (".circ", ".dig")),
    Format("spreadsheet", (".xlsx", ".xls", ".ods", ".tsv")),
    Format("word processor's document", (".docx", ".doc", ".odt", ".rtf")),
)
_BY_NAME = {LIST_NAME.lower(): LEVEL_LIST, CONFIG_NAME.lower(): STUDY}
_BY_EXTENSION = {
    extension: format_
    for format_ in (CIRCUIT, GRID, DATABASE, *IMPORTED, *PICTURES, WAVEFORM, PAGE, *_UNSUPPORTED)
    for extension in format_.extensions
}


def by_name(path: Path) -> Format | None:
    """The format that a file's name stands for, whether or not the file exists."""
    return _BY_NAME.get(path.name.lower()) or _BY_EXTENSION.get(path.suffix.lower())


def is_study(path: Path) -> bool:
    """Whether this is a gameConfig.json, or a folder that holds one."""
    return os.path.lexists(path / CONFIG_NAME) or by_name(path) is STUDY


def main_file(path: Path) -> Path:
    """The file that stands for a folder that is one document. Any other path stays as it is."""
    return path / CONFIG_NAME if os.path.lexists(path / CONFIG_NAME) else path


def shown_path(path: Path) -> Path:
    """The path by which people know a document: a study's folder, or else the file."""
    return path.parent if by_name(path) is STUDY and path.parent.name else path


def of_named(path: Path, data: bytes | None = None) -> Format:
    """The format of a file that the user has named. One of no known extension is a circuit."""
    if is_study(path):
        return STUDY
    if data and data.startswith(SQLITE_HEAD):
        return DATABASE
    if data and by_name(path) is CIRCUIT and SOLUTION_CODES.is_in(data) and not CIRCUIT.is_in(data):
        return SOLUTION_CODES
    if path.suffix.lower() != ".json":
        return by_name(path) or CIRCUIT
    if own := _by_double_extension(path):
        return own
    for own in _OWN_JSON:
        if _has_mark(path, own, False) if data is None else own.is_in(data):
            return own
    return LEVEL_LIST


def of_found(path: Path) -> Format | None:
    """The format of a file that was found in a folder, if it is a level, pack, list or study."""
    if (own := _by_double_extension(path)) in (GRID, PACK):
        return own
    if path.name.lower() == LIST_NAME.lower():
        return LEVEL_LIST
    if path.name == CONFIG_NAME:
        return STUDY
    # A file that cannot be read counts, so that whoever opens it reports why.
    return CIRCUIT if by_name(path) is CIRCUIT and _has_mark(path, CIRCUIT, True) else None


def of_results(path: Path) -> Format | None:
    """The format of a file that holds what players did. Folders hold other databases too."""
    if _by_double_extension(path) is PLAYER_RESULTS:
        return PLAYER_RESULTS
    for format_ in (ATTEMPT, PLAYER_RESULTS, SOLUTION_CODES):
        if path.suffix.lower() in format_.extensions and _has_mark(path, format_, False):
            return format_
    is_named = path.name.lower() == DATABASE_NAME
    is_database = is_named or (by_name(path) is DATABASE and _has_mark(path, DATABASE, True))
    return DATABASE if is_database else None


def is_from_player(path: Path) -> bool:
    return of_results(path) in (PLAYER_RESULTS, SOLUTION_CODES)


def of_document(path: Path, data: bytes | None = None) -> Format:
    """Like `of_named`, but raises `LevelError` for what is neither a level nor a level list."""
    format_ = of_named(path, data)
    if format_ in (CIRCUIT, GRID, LEVEL_LIST):
        return format_
    if format_ in (STUDY, PACK):
        advice = "Use check to list its problems."
    elif format_ in (DATABASE, PLAYER_RESULTS, SOLUTION_CODES):
        advice = "Use results to read it."
    elif format_ in IMPORTED:
        advice = "Import it first, with convert or File > Open."
    else:
        imported = ", ".join(extension for each in IMPORTED for extension in each.extensions)
        advice = f"The studio does not read that format. It imports {imported}."
    raise LevelError.single("syntax", f"{path.name} is {with_article(format_)}, no level. {advice}")


def require_replaceable(path: Path, format_: Format) -> None:
    """Raises `Refusal` if writing this format there would replace a file of another kind."""
    if not os.path.isfile(path) or not path.stat().st_size:  # noqa: PTH113 (Path's can raise)
        return
    real = path.resolve()
    if format_.mark:
        is_same = _by_double_extension(real) is format_ or _has_mark(real, format_, False)
    else:
        is_same = of_named(real) is format_
    if not is_same:
        raise Refusal(
            f"{path.name} exists and is no {format_.noun}, so it is not replaced. "
            "Choose another name, or delete it first."
        )


def split_name(path: Path) -> tuple[str, str]:
    """A file's name without its extension, and the extension, which may have two dots."""
    if own := _by_double_extension(path):
        return path.name[: -len(own.extension)], path.name[-len(own.extension) :]
    return (path.stem, path.suffix) if by_name(path) else (path.name, "")


def with_extension(path: Path, format_: Format) -> Path:
    """The nearest name under which a file of this format opens as such again."""
    stem, extension = split_name(path)
    if extension.lower() == format_.extension:
        return path
    is_json = extension.lower().endswith(".json") and format_.extension.endswith(".json")
    # Left in place, .grid would double in a grid's name and make any other JSON a grid.
    stem = stem if is_json else path.name
    stem = re.sub(r"\.(grid|pack|results)$", "", stem)
    return path.with_name(stem + format_.extension)


def with_article(format_: Format) -> str:
    return wording.with_article(format_.noun)


def _by_double_extension(path: Path) -> Format | None:
    return next((own for own in _OWN_JSON if path.name.lower().endswith(own.extension)), None)


def _has_mark(path: Path, format_: Format, if_unreadable: bool) -> bool:
    try:
        return format_.is_in(read_regular(path))
    except OSError:
        return if_unreadable

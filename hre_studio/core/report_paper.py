"""Writes a report for a paper: its tables as LaTeX, and an archive with all figures."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hre_studio import __version__
from hre_studio.core.report import (
    MetricSpread,
    Report,
    ReportEntry,
    SummaryTable,
    Value,
    level_table,
    report_csv,
    summary_csv,
)
from hre_studio.core.table import TEXT, Column
from hre_studio.core.wording import fresh_name

Figure = tuple[ReportEntry, Mapping[str, bytes]]
"""A level with its pictures, by extension."""

_PACKAGES = "booktabs,longtable,graphicx,array"
_LEVEL = Column("file", "Level", TEXT, "")
_LEFT_OUT = "same_puzzle", "time", "blind_guess", "pattern", "repetitions", "locked"
"""The page has room for these, but a sheet of paper has none."""
_LONGEST_LINE = 20
_ESCAPES = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    # In braces, these form no ligature, and are no argument of the line break before them.
    **{char: f"{{{char}}}" for char in "-[]*'`"},
    **{chr(code): " " for code in (*range(32), *range(127, 160))},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "\xad": "",
    "\u2013": "--",
}
_MAIN = rf"""% Run LaTeX twice: only then do the columns line up with their headings.
\documentclass{{article}}
\usepackage[T1]{{fontenc}}
\usepackage[a4paper,margin=2cm]{{geometry}}
\usepackage{{{_PACKAGES}}}
\begin{{document}}
\input{{tables}}
\clearpage
\input{{figures}}
\end{{document}}
"""
_FIGURE = r"""\begin{figure}[!ht]
\centering
\includegraphics[width=.8\linewidth,height=.28\textheight,keepaspectratio]{figures/%s.pdf}
\caption{%s}
\label{fig:%s}
\end{figure}
"""
_FIGURES_A_PAGE = 3


def report_latex(report: Report) -> bytes:
    """Returns the tables, to be taken into a document with `\\input`."""
    head = (
        f"% Tables from HRE Studio {__version__}\n"
        f"% They need \\usepackage{{{_PACKAGES}}} and \\usepackage[T1]{{fontenc}}.\n"
        "% Run LaTeX twice: only then do the columns line up with their headings.\n"
    )
    tables = map(_table, (*report.summaries, *_level_tables(report)))
    return "\n".join((head, *tables)).encode(errors="backslashreplace")


def report_archive(report: Report, figures: Iterable[Figure]) -> bytes:
    """Returns a zip of the tables as LaTeX and CSV, the figures, and a document that shows all."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:

        def add(name: str, content: bytes) -> None:
            # A ZipInfo of its own has a fixed date, so that equal reports have equal bytes.
            info = ZipInfo(f"hre-report/{name}")
            info.external_attr = 0o644 << 16
            archive.writestr(info, content, ZIP_DEFLATED)

        add("main.tex", _MAIN.encode())
        add("tables.tex", report_latex(report))
        add("levels.csv", report_csv(report))
        for table in report.summaries:
            add(f"{table.key}.csv", summary_csv(table))
        names, taken, floats = _short_names(report.played), set[str](), []
        for entry, pictures in figures:
            stem = _file_stem(names[entry.name], taken)
            for extension, picture in pictures.items():
                add(f"figures/{stem}{extension}", picture)
            floats.append(_FIGURE % (stem, _escaped(names[entry.name]), stem))
            if len(taken) % _FIGURES_A_PAGE == 0:  # LaTeX holds only so many waiting floats.
                floats.append("\\clearpage\n")
        add("figures.tex", "\n".join(floats).encode(errors="backslashreplace"))
    return data.getvalue()


def _short_names(entries: Sequence[ReportEntry]) -> dict[str, str]:
    """Leaves out the folders that all levels share."""
    folders = zip(*(entry.name.split("/")[:-1] for entry in entries), strict=False)
    shared = sum(1 for _ in takewhile(lambda steps: len(set(steps)) == 1, folders))
    return {entry.name: entry.name.split("/", shared)[-1] for entry in entries}


def _file_stem(name: str, taken: set[str]) -> str:
    """Takes a name that is free, and safe in LaTeX and on every file system."""
    plain = re.sub(r"\.(txt|grid\.json)$", "", name.lower())
    plain = re.sub("[^a-z0-9]+", "-", plain).strip("-")[:100] or "level"
    taken.add(stem := fresh_name(plain, taken, "-"))
    return stem


def _level_tables(report: Report) -> Iterator[SummaryTable]:
    names = _short_names(report.played)
    for kind in report.kinds:
        if entries := [replace(e, name=names[e.name]) for e in report.played if e.kind is kind]:
            columns = _LEVEL, *(column for column in kind.columns if column.key not in _LEFT_OUT)
            table, title = level_table(columns, entries), f"{kind.name.capitalize()} levels"
            yield SummaryTable(f"{kind.name}-levels", title, "", *table.without_empty())


def _table(table: SummaryTable) -> str:
    specs, heads = [], []
    longest = [
        max((len(cell) if isinstance(cell := row[at], str) else 0 for row in table.rows), default=0)
        for at in range(len(table.columns))
    ]
    wrapped = sum(length for length in longest if length > _LONGEST_LINE)
    room = 0.3 if len(table.columns) > 8 else 0.45
    for column, length in zip(table.columns, longest, strict=True):
        title = _escaped(column.title)
        if length > _LONGEST_LINE:
            width = room * length / wrapped
            specs.append(rf">{{\raggedright\arraybackslash}}p{{{width:.2f}\linewidth}}")
        else:
            specs.append("l" if length else "r")
        is_turned = not length and len(table.columns) > 8
        heads.append(rf"\rotatebox{{90}}{{{title}}}" if is_turned else title)
    caption = _escaped(f"{table.title}. {table.caption}".strip())
    head = "\\toprule\n" + _line(heads) + "\\midrule\n"
    rows = (_line(map(_cell, table.columns, row)) for row in table.rows)
    return (
        "{\\footnotesize\\setlength{\\tabcolsep}{4pt}\n"
        f"\\begin{{longtable}}{{{''.join(specs)}}}\n"
        f"\\caption{{{caption}}}\\label{{tab:{table.key}}}\\\\\n"
        f"{head}\\endfirsthead\n{head}\\endhead\n\\bottomrule\n\\endfoot\n"
        f"{''.join(rows)}\\end{{longtable}}}}\n"
    )


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + " \\\\\n"


def _cell(column: Column, value: Value | MetricSpread) -> str:
    if not isinstance(value, MetricSpread):
        return re.sub(r"(/|\\_)", r"\1\\allowbreak{}", _escaped(column.in_words(value))) or "--"
    mean, span = map(_escaped, value.texts)
    stacked = rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{mean}\\({span})\end{{tabular}}"
    return stacked if span else mean


def _escaped(text: str) -> str:
    return text.translate(str.maketrans(_ESCAPES))

"""Draws the plots of results with Matplotlib, which is imported only when one is drawn.

Groups differ in colour and in marker, and a play that was not solved is hollow.
"""

import io
import threading
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from hre_studio import formats
from hre_studio.results import record
from hre_studio.results.levels import LevelKey, twins
from hre_studio.results.plays import PlayRow
from hre_studio.results.selection import Selection
from hre_studio.results.tables.intervals import median_of, wilson_interval
from hre_studio.results.tables.summaries import by_group, phases_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MARKERS = "osD^vP*X"
_MOST_VECTOR_POINTS = 5000
"""More become one picture inside an SVG or a PDF, which would otherwise be slow to open."""
_LONGEST_LABEL = 34
_MOST_HISTOGRAMS, _MOST_BARS = 40, 16
_TALLEST = 120
"""Inches."""
_Measure = Callable[[PlayRow], float | None]
_SECONDS, _WRONG = attrgetter("seconds"), attrgetter("wrong_confirms")
_drawing = threading.Lock()
"""Matplotlib's settings are global."""


class PlotStyle(NamedTuple):
    """The colours and the size of a plot."""

    background: str = "#ffffff"
    text: str = "#1b202a"
    rule: str = "#d5dae3"
    series: Sequence[str] = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#a87800", "#56b4e9")
    """After Okabe and Ito, for colour-blind readers."""
    width: float = 9
    height: float = 2.5
    """Both are inches. A plot of many levels grows taller."""
    dpi: float = 200
    phase_label: Callable[[str], str] = str
    """By default, phases have the game's names."""


class PlotKind(NamedTuple):
    """One of the plots, by its title and the function that draws it."""

    title: str
    caption: str
    draw: Callable[["Figure", Selection, PlotStyle], None]
    only_for: formats.Format | None = None
    """The kind of level without which it has nothing to show."""


class _NothingToDraw(Exception):
    """Its message stands in place of the plot."""


def plots_of(selection: Selection) -> dict[str, PlotKind]:
    return {n: plot for n, plot in PLOTS.items() if plot.only_for in (None, *selection.formats)}


def render(name: str, selection: Selection, format_: str, style: PlotStyle | None = None) -> bytes:
    """Returns the plot as `svg`, `pdf` or `png`. Any thread may call it."""
    import matplotlib.style
    from matplotlib.figure import Figure

    style, file = style or PlotStyle(), io.BytesIO()
    settings: dict[str, Any] = {
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), style.background),
        **dict.fromkeys(
            ("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), style.text
        ),
        **dict.fromkeys(("axes.edgecolor", "grid.color"), style.rule),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
        "axes.axisbelow": True,
        "axes.titlesize": 10,
        "font.size": 9,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": name,
        "text.parse_math": False,  # A level's name may hold dollar signs.
        "ytick.major.size": 0,
    }
    with _drawing, matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((style.width, style.height), layout="constrained")
        try:
            PLOTS[name].draw(figure, selection, style)
        except _NothingToDraw as why:
            figure.set_figheight(0.8)
            figure.text(0.5, 0.5, str(why), ha="center", va="center")
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format_)
        figure.savefig(file, format=format_, dpi=style.dpi, metadata=undated)
    return file.getvalue()


def _level_plot(
    measure: _Measure, figure: "Figure", selection: Selection, style: PlotStyle
) -> None:
    known = [row for row in selection.rows if measure(row) is not None]
    if not (levels := replace(selection, rows=known).by_level):
        raise _NothingToDraw(
            "No play has a time." if measure is _SECONDS else "No circuit was played."
        )
    axes, strips = figure.subplots(), _Strips(selection, style, list(levels.items()))
    _grow(figure, style, 1 + 0.24 * strips.height)
    strips.points(axes, measure)
    strips.legend(figure)


def _twins_plot(figure: "Figure", selection: Selection, style: PlotStyle) -> None:
    played = selection.by_level
    families = list(twins({key: selection.results.levels[key] for key in played}))
    if not families:
        raise _NothingToDraw("No level was played beside an obfuscated twin.")
    keys = [key for family in families for key in family]
    strips = _Strips(selection, style, [(key, played[key]) for key in keys], families)
    _grow(figure, style, 1 + 0.3 * strips.height)
    time, wrong, wins = figure.subplots(1, 3, sharey=True, width_ratios=(3, 2, 2))
    strips.points(time, _SECONDS)
    strips.points(wrong, _WRONG)
    strips.win_rates(wins)
    strips.legend(figure)


def _drop_out_plot(figure: "Figure", selection: Selection, style: PlotStyle) -> None:
    if not (rows := phases_table(selection.visits).rows):
        raise _NothingToDraw("These plays belong to no phases.")
    axes, groups = figure.subplots(), list(dict.fromkeys(row[0] for row in rows))
    _grow(figure, style, 0.7 + 0.22 * (len(rows) + len(groups)))
    places = [index + 0.8 * groups.index(row[0]) for index, row in enumerate(rows)]
    colours = [_look(selection, style, row[0])[0] for row in rows]
    bars = axes.barh(places, [100 * row[3] for row in rows], color=colours, height=0.72)
    texts = [f"{n:,}" + (f" ({left:,} left here)" if left else "") for _, _, n, _, left in rows]
    axes.bar_label(bars, texts, padding=4)
    names = ((group, _short(style.phase_label(phase))) for group, phase, *_ in rows)
    axes.set_yticks(places, [f"{_short(g)}: {phase}" if g else phase for g, phase in names])
    axes.set(xlim=(0, 122), xticks=range(0, 101, 20), ylim=(places[-1] + 0.7, -0.7))
    axes.set_xlabel("Participants who reached the phase, in % of their group")


def _outcomes_plot(figure: "Figure", selection: Selection, style: PlotStyle) -> None:
    if not (levels := selection.by_level):
        raise _NothingToDraw("There are no plays.")
    axes, places = figure.subplots(), range(len(levels))
    _grow(figure, style, 1 + 0.2 * len(levels))
    everyone = [len({row.participant for row in rows}) for rows in levels.values()]
    won = [len({r.participant for r in rs if r.outcome == record.SOLVED}) for rs in levels.values()]
    lost = [total - wins for total, wins in zip(everyone, won, strict=True)]
    axes.barh(places, won, 0.72, color=style.series[0], label="won")
    hatched: dict[str, Any] = {"facecolor": "none", "edgecolor": style.series[1], "hatch": "////"}
    bars = axes.barh(places, lost, 0.72, won, label="gave up", **hatched)
    axes.bar_label(bars, [f"{count:,} gave up" if count else "" for count in lost], padding=4)
    axes.set_yticks(places, [_short(selection.results.levels[key].label) for key in levels])
    axes.set(xlim=(0, 1.12 * max(everyone)), ylim=(len(levels) - 0.4, -0.6), xlabel="Players")
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside upper center", ncols=2)


def _scores_plot(figure: "Figure", selection: Selection, style: PlotStyle) -> None:
    wins = [row for row in selection.rows if row.outcome == record.SOLVED and row.ticks]
    if not (levels := list(replace(selection, rows=wins).by_level.items())):
        raise _NothingToDraw("Nobody has won.")
    if len(levels) > _MOST_HISTOGRAMS:
        figure.suptitle(f"The first {_MOST_HISTOGRAMS} of {len(levels)} levels. Filter for others.")
        del levels[_MOST_HISTOGRAMS:]
    _grow(figure, style, 0.4 + 1.25 * len(levels))
    pairs = figure.subplots(
        len(levels), 2, sharey="row", squeeze=False, gridspec_kw={"wspace": 0.1}
    )
    for pair, (key, rows) in zip(pairs, levels, strict=True):
        level = selection.results.levels[key]
        par = level.grid and level.grid.par
        for axes, name in zip(pair, ("cells", "ticks"), strict=True):
            values = [getattr(row, name) or 0 for row in rows]
            _histogram(axes, values, getattr(par, name, None), style)
            axes.set_xlabel(name.capitalize())
            axes.tick_params(labelleft=True)
        pair[0].set_ylabel("Players")
        if len(levels) > 1:
            pair[0].set_title(_short(level.label), loc="left", pad=14)


def _histogram(axes: "Axes", values: Sequence[int], par: int | None, style: PlotStyle) -> None:
    ends = [*values, *([] if par is None else [par])]
    low, high = min(ends), max(ends)
    width = (high - low) // _MOST_BARS + 1
    # One bar starts at par, so that none holds both scores that beat it and others.
    origin = low if par is None else par
    bars = Counter(value - (value - origin) % width for value in values)
    middles = [start + (width - 1) / 2 for start in bars]
    axes.bar(middles, list(bars.values()), 0.85 * width, color=style.series[0])
    if par is not None:
        axes.axvline(par, color=style.text, linestyle="--", linewidth=1)
        axes.text(par, 1, "par", transform=axes.get_xaxis_transform(), ha="center", va="bottom")
    axes.set_xlim(low - width - 1, high + width + 1)
    axes.locator_params(integer=True, nbins=5, min_n_ticks=1)


class _Strips:
    """Lays out a strip for each level and group, and draws plays on them."""

    def __init__(
        self,
        selection: Selection,
        style: PlotStyle,
        levels: Sequence[tuple[LevelKey, Sequence[PlayRow]]],
        families: Sequence[Sequence[LevelKey]] = (),
    ) -> None:
        self._selection, self._style = selection, style
        self._strips: list[tuple[float, str, Sequence[PlayRow]]] = []
        self._ticks: dict[float, str] = {}
        self._rules: list[float] = []
        self.height = 0.0
        last_ones = {family[-1] for family in families}
        for key, rows in levels:
            groups = by_group(rows)
            self._ticks[self.height + len(groups) / 2] = _short(selection.results.levels[key].label)
            for group, own in groups.items():
                self._strips.append((self.height + 0.5, group, own))
                self.height += 1
            if not families or key in last_ones:
                self._rules.append(self.height + 0.25)
                self.height += 0.5

    def points(self, axes: "Axes", measure: _Measure) -> None:
        rng, is_time = Random(0), measure is _SECONDS
        is_dense = sum(len(rows) for *_, rows in self._strips) > _MOST_VECTOR_POINTS
        clouds: dict[tuple[str, bool], list[tuple[float, float]]] = {}
        medians = []
        for y, group, rows in self._strips:
            for row in rows:
                if (x := measure(row)) is not None:
                    x += 0 if is_time else rng.uniform(-0.18, 0.18)
                    cloud = clouds.setdefault((group, row.outcome == record.SOLVED), [])
                    cloud.append((x, y + rng.uniform(-0.3, 0.3)))
            counted = (row for row in rows if not is_time or row.outcome == record.SOLVED)
            if (middle := median_of(map(measure, counted))) is not None:
                medians.append((middle, y - 0.45, y + 0.45))
        for (group, is_solved), cloud in clouds.items():
            colour, marker = _look(self._selection, self._style, group)
            axes.plot(
                *zip(*cloud, strict=True),
                linestyle="",
                marker=marker,
                color=colour,
                markerfacecolor=colour if is_solved else "none",
                markersize=2.5 if is_dense else 4.5,
                markeredgewidth=0.9,
                alpha=0.35 if is_dense else 0.75,
                rasterized=is_dense,
                clip_on=False,
            )
        if medians:
            axes.vlines(*zip(*medians, strict=True), color=self._style.text, linewidth=2, zorder=3)
        self._frame(axes, "Seconds" if is_time else "Wrong Confirms")
        self._scale(axes, [x for cloud in clouds.values() for x, _ in cloud], is_time)

    def win_rates(self, axes: "Axes") -> None:
        for y, group, rows in self._strips:
            wins = sum(row.outcome == record.SOLVED for row in rows)
            low, high = (100 * (end or 0) for end in wilson_interval(wins, len(rows)))
            colour, marker = _look(self._selection, self._style, group)
            axes.hlines(y, low, high, color=colour)
            axes.plot(100 * wins / len(rows), y, marker=marker, color=colour, clip_on=False)
        axes.set_xlim(0, 100)
        self._frame(axes, "Wins in %, with 95% interval")

    def legend(self, figure: "Figure") -> None:
        from matplotlib.lines import Line2D

        def sample(colour: str, marker: str, fill: str = "auto") -> Line2D:
            return Line2D([], [], linestyle="", color=colour, marker=marker, markerfacecolor=fill)

        groups, ink = sorted({group for _, group, _ in self._strips if group}), self._style.text
        samples = [sample(*_look(self._selection, self._style, group)) for group in groups]
        samples += sample(ink, "o", "none"), sample(ink, "|")
        labels = [*map(_short, groups), "not solved", "median"]
        figure.legend(samples, labels, loc="outside upper center", ncols=min(len(labels), 6))

    def _frame(self, axes: "Axes", label: str) -> None:
        axes.set_yticks(list(self._ticks), list(self._ticks.values()))
        axes.set(ylim=(self.height - 0.25, -0.25), xlabel=label)
        axes.grid(axis="x", linewidth=0.5)
        for y in self._rules[:-1]:
            axes.axhline(y, color=self._style.rule, linewidth=0.8)

    @staticmethod
    def _scale(axes: "Axes", values: Sequence[float], is_time: bool) -> None:
        from matplotlib.ticker import MaxNLocator

        most = max(values, default=1)
        if not is_time:
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
            axes.set_xlim(-0.5, max(most, 1) + 0.5)
        elif most > 20 * max(median_of(values) or 0, 1):
            # One play that was left open for an hour would squeeze all others into a corner.
            axes.set_xscale("symlog", linthresh=1, linscale=0.3)
            axes.xaxis.set_major_formatter(lambda value, _: f"{value:,.0f}")
            axes.set(xlim=(0, most * 1.2), xlabel="Seconds, logarithmic")
        else:
            axes.set_xlim(0, max(most, 1) * 1.03)


def _look(selection: Selection, style: PlotStyle, group: str) -> tuple[str, str]:
    """Returns a group's colour and marker, which no filter changes."""
    index = selection.groups.index(group)
    return style.series[index % len(style.series)], _MARKERS[index % len(_MARKERS)]


def _short(name: str) -> str:
    """Keeps the end, where names differ. XML allows no control characters."""
    name = "".join(letter if letter.isprintable() else "\ufffd" for letter in name)
    return name if len(name) <= _LONGEST_LABEL else "…" + name[1 - _LONGEST_LABEL :]


def _grow(figure: "Figure", style: PlotStyle, inches: float) -> None:
    """Fills the room that there is, unless that would spread a few rows too far."""
    figure.set_figheight(min(max(inches, min(style.height, 2 * inches)), _TALLEST))


PLOTS: Mapping[str, PlotKind] = {
    "time": PlotKind(
        "Time by level",
        "Each point is a play, and the bar is the median of the wins. Abandoned ones have no time.",
        partial(_level_plot, _SECONDS),
    ),
    "wrong-confirms": PlotKind(
        "Wrong Confirms by level",
        "Each point is a play, moved a little so that all show. The bar is their median.",
        partial(_level_plot, _WRONG),
        formats.CIRCUIT,
    ),
    "drop-out": PlotKind(
        "Drop-out by phase",
        "Not all pass through each phase. In a pack, the phases are its chapters.",
        _drop_out_plot,
    ),
    "twins": PlotKind(
        "Twins", "Each plain level stands above its obfuscated twins.", _twins_plot, formats.CIRCUIT
    ),
    "outcomes": PlotKind(
        "Wins by level",
        "Who began a level and has no win has given up.",
        _outcomes_plot,
        formats.GRID,
    ),
    "scores": PlotKind(
        "Cells and ticks", "Each player's best win, against par.", _scores_plot, formats.GRID
    ),
}

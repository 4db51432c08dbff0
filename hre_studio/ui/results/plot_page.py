"""The page of plots, which a worker draws in the window's size and colours."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from hre_studio.results import plots
from hre_studio.results.plots import PLOTS, PlotStyle
from hre_studio.results.selection import Selection
from hre_studio.ui.editor.services import Services
from hre_studio.ui.graphics.theme import Theme
from hre_studio.ui.jobs.timers import single_shot
from hre_studio.ui.results.pages import ResultsPage, show_tabs
from hre_studio.ui.widgets.basic import ElidedLabel, Stretch, column, label, named, row, scrolling

_DPI = 104
_SCROLL_BAR = 12
_ON_DARK = "#56b4e9", "#f0883e", "#3fcf9f", "#e79ac6", "#f0e442", "#a99bff"


class PlotsPage(ResultsPage):
    """Shows one of the plots at a time."""

    title = "Plots"
    hint = "The filters apply to the plots too. Export writes the plot as SVG or PDF."

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._look = services.look
        self.chooser = named(QTabBar(expanding=False), "Plot")
        for plot in PLOTS.values():
            self.chooser.addTab(plot.title)
        self.picture, self._caption = label("Drawing…", "note"), ElidedLabel("note")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.chooser, Stretch(self._caption), margin=4, spacing=12)
        self.setLayout(column(top, scrolling(self.picture), spacing=0))
        self.setFocusProxy(self.chooser)
        self._resized = single_shot(self, self.refresh, 150)
        self.chooser.currentChanged.connect(self.refresh)
        self._look.changed.connect(self.refresh)

    @property
    def name(self) -> str:
        """The key of the plot in `PLOTS`."""
        return list(PLOTS)[self.chooser.currentIndex()]

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self._resized.start()

    def _update(self, selection: Selection) -> None:
        offered = plots.plots_of(selection)
        with QSignalBlocker(self.chooser):
            show_tabs(self.chooser, {index: each in offered for index, each in enumerate(PLOTS)})
        name = self.name
        self._resized.stop()
        self._caption.show_text(PLOTS[name].caption)
        self.picture.setAccessibleName(PLOTS[name].title)
        height = self.height() - self.chooser.sizeHint().height() - 16
        size = QSize(max(self.width() - _SCROLL_BAR, 500), height)
        style = plot_style(self, self._look.theme, size)._replace(phase_label=selection.phase_label)
        self._job.submit(
            lambda _: plot_image(name, selection, style),
            lambda image: self.picture.setPixmap(QPixmap.fromImage(image)),
        )


def plot_style(widget: QWidget, theme: Theme, size: QSize) -> PlotStyle:
    return PlotStyle(
        background=theme.hex("panel"),
        text=theme.hex("text"),
        rule=theme.hex("border"),
        series=_ON_DARK if theme.name == "dark" else PlotStyle().series,
        width=size.width() / _DPI,
        height=size.height() / _DPI,
        dpi=_DPI * widget.devicePixelRatioF(),
    )


def plot_image(name: str, selection: Selection, style: PlotStyle) -> QImage:
    image = QImage.fromData(plots.render(name, selection, "png", style))
    image.setDevicePixelRatio(style.dpi / _DPI)
    return image

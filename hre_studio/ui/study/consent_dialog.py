"""The dialog in which a group's consent text is written, for each language."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTabWidget, QWidget

from hre_studio.core.problems import Refusal
from hre_studio.study.config.phases import INTRO
from hre_studio.study.config.study import Study, file_at
from hre_studio.study.config.views import StudyGroup
from hre_studio.study.editing import files, settings
from hre_studio.study.slides import texts
from hre_studio.ui.study.page_view import PageView
from hre_studio.ui.widgets import dialogs
from hre_studio.ui.widgets.basic import column, holding, label, named, no_mnemonic, row

_ADVICE = "Replace the parts in square brackets. The text is HTML; the right side shows it roughly."


class ConsentDialog(QDialog):
    """A tab for each language, with the HTML beside its preview."""

    def __init__(self, parent: QWidget, pages: dict[str, str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Consent Text")
        self.sources: dict[str, QPlainTextEdit] = {}
        self.tabs = QTabWidget()
        for code, html in pages.items():
            self.tabs.addTab(self._tab(code, html), no_mnemonic(code.upper()))
        note = label(_ADVICE, "note", wrap=True)
        self.setLayout(column(note, self.tabs, dialogs.ok_and_cancel(self), margin=10, spacing=8))
        self.resize(940, 520)

    def _tab(self, code: str, html: str) -> QWidget:
        self.sources[code] = source = named(QPlainTextEdit(tabChangesFocus=True), f"HTML in {code}")
        preview = PageView()
        source.textChanged.connect(lambda: preview.setHtml(source.toPlainText()))
        source.setPlainText(html)
        return holding(row(source, preview, margin=6, spacing=8))


def edit_consent(parent: QWidget, before: Study, group: StudyGroup) -> Study:
    """Runs the dialog. A group without a text of the study's own gets one."""
    study, address = before, group.rules["disclaimer"]
    if address and file_at(address) is None:
        raise Refusal("The consent text lies on another site. Clear its address to write one here.")
    if not any(study.page(group.rules.disclaimer(code) or "") for code in study.languages):
        study = settings.add_consent(study, group.name, bool(group.phase_named(INTRO)))
    rules = study.groups[group.name].rules
    codes = {rules.disclaimer(code) or "": code for code in reversed(study.languages)}
    addresses = {code: address for address, code in reversed(codes.items())}
    pages = {code: study.page(at) or texts.consent(code) for code, at in addresses.items()}
    dialog = ConsentDialog(parent, pages)
    if not dialogs.run(dialog):
        return before
    for code, source in dialog.sources.items():
        if source.document().isModified() or study.page(addresses[code]) is None:
            html = source.document().toRawText().replace("\u2029", "\n")
            study = files.set_page(study, addresses[code], html)
    return study

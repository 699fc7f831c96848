"""The table in which a court enters its province's figures."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.law.provincial import load_figures, provincial_thresholds, save_figures
from cptp_core.law.wording import joined
from cptp_core.messages import message
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog
from reviewer_app.views.fields import number_in
from reviewer_app.widgets import grid, label, named
from reviewer_app.words import tr


def edit_figures(session: Session, parent: QWidget) -> None:
    ProvincialDialog(session, parent).present(700)


class ProvincialDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        fields = {
            name: named(QLineEdit(placeholderText=tr("law-panels.not-entered")), name)
            for name in provincial_thresholds()
        }
        title, meaning = (
            tr("law-panels.provincial-title"),
            label(tr("law-panels.provincial-meaning"), "muted"),
        )
        super().__init__(parent, title, meaning, _table(fields), submit=self._save, verb="law-panels.save")
        self._session, self.fields = session, fields
        try:
            for name, yuan in load_figures().items():
                fields[name].setText(f"{yuan:,.12g}")
        except CptpError as error:
            self.object_to(error)

    def _save(self) -> None:
        typed = {name: number_in(field, joined([name])) for name, field in self.fields.items()}
        figures = {name: yuan for name, yuan in typed.items() if yuan}
        save_figures(figures)
        if self._session.judgment and not self._session.origin:  # a saved review stays as it was shown
            self._session.examine()
        self._session.notify(message("law-panels.provincial-saved", count=len(figures)))


def _table(fields: dict[str, QLineEdit]) -> QGridLayout:
    table = grid(20, 6)
    table.setColumnStretch(2, 1)
    titles = ("threshold", "national", "own", "source")
    lines: list[list[QWidget]] = [
        [label(tr(f"law-panels.column-{title}"), "small", wrap=False) for title in titles]
    ]
    for name, (limits, citation) in provincial_thresholds().items():
        national = label(f"{limits.lowest:,} – {limits.highest:,}", wrap=False)
        lines.append([label(name, wrap=False), national, fields[name], label(citation, "small", wrap=False)])
    for line, cells in enumerate(lines):
        for place, cell in enumerate(cells):
            table.addWidget(cell, line, place)
    return table

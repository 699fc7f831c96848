"""What the reviewer adds to a search to make the 类案检索报告."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from cptp_core.errors import CptpError
from cptp_core.judgment.minors import is_sealed
from cptp_core.judgment.model import Judgment
from cptp_core.messages import message
from cptp_core.precedents.library import open_library
from cptp_core.precedents.similar import Findings
from cptp_core.report.search import Statement, Use, disputed_points, export_search, use_label
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, form
from reviewer_app.views.export import PrivacyBoxes, choose_path
from reviewer_app.widgets import Elided, Sheet, label, note, row
from reviewer_app.words import say, tr


class _Staying(Dialog):
    def accept(self) -> None:
        """What was typed stays until the file is written."""


def show_report_dialog(
    parent: QWidget, session: Session, judgment: Judgment, findings: Findings, picked: set[str]
) -> None:
    searcher = QLineEdit(session.settings.reviewer)
    issues, analysis = QPlainTextEdit(disputed_points(judgment)), QPlainTextEdit()
    analysis.setPlaceholderText(tr("library.analysis-hint"))
    matches = [found.match for found in findings.cases if found.match.case.key in picked]
    uses = {match.case.key: QComboBox() for match in matches}
    for match in matches:
        for use in Use:
            words = tr("library.by-hand") if use is Use.UNDECIDED else say(use_label(use, match.tier))
            uses[match.case.key].addItem(words, str(use))
    cases = Sheet(margin=0, spacing=4)
    cases.fill(*(row(Elided(match.case.title), uses[match.case.key]) for match in matches))
    if not matches:
        unticked = note(tr("dialogs.none-ticked", count=len(findings.cases)), "warning")
        cases.fill(unticked if findings.cases else label(tr("search-report.nothing-picked")))
    cases.setFixedHeight(32 * min(len(matches), 4) or 56)
    minors = is_sealed(judgment) or any(match.case.sealed for match in matches)
    boxes = PrivacyBoxes(minors)

    def save() -> None:
        if not searcher.text().strip():
            raise CptpError("library.no-searcher")
        name = f"{tr('search-report.title')} {'' if minors else judgment.case_number or ''}"
        if not (path := choose_path(parent, name, ".docx")):
            return
        chosen = {key: Use(box.currentData()) for key, box in uses.items()}
        statement = Statement(searcher.text().strip(), issues.toPlainText(), analysis.toPlainText(), chosen)
        privacy, settings = boxes.privacy(), session.settings

        def write() -> None:
            export_search(
                path, open_library(settings), judgment, findings, statement, settings.language, privacy
            )

        def saved(_: None) -> None:
            dialog.done(Dialog.DialogCode.Accepted)
            session.notify(message("dialogs.exported", path=str(path)))

        operations.run(dialog, write, saved, dialog.object_to, lane=operations.Lane.SEARCH, key="report")

    fields = form(
        ("search-report.searcher", searcher),
        ("search-report.issues", issues),
        ("search-report.use", cases),
        ("search-report.analysis", analysis),
        ("", boxes),
    )
    dialog = _Staying(parent, tr("search-report.title"), fields, submit=save, verb="dialogs.export")
    dialog.present(640, 560)

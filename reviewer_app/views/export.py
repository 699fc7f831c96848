"""Saving the open review as a report."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QWidget

from cptp_core.judgment.minors import is_sealed
from cptp_core.messages import message
from cptp_core.report.privacy import Privacy
from cptp_core.review.model import Review
from cptp_core.settings import Settings
from reviewer_app import operations, preferences
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, form
from reviewer_app.widgets import note
from reviewer_app.words import tr

_FORMATS = {".docx": "Word", ".pdf": "PDF", ".xlsx": "Excel", ".csv": "CSV"}


def export_report(session: Session, window: QWidget) -> None:
    if (review := session.review) is None:
        return
    formats = QComboBox()
    for suffix, name in _FORMATS.items():
        formats.addItem(f"{name} (*{suffix})", suffix)
    formats.setCurrentIndex(max(formats.findData(preferences.recall("report-format", ".docx")), 0))
    masked, unsealed = QCheckBox(tr("report.option-masked")), QCheckBox(tr("report.option-unsealed"))
    lines = [
        ("dialogs.format", formats),
        ("", masked),
        *([("", unsealed)] if is_sealed(review.judgment) else []),
    ]
    unrecorded = [note(tr("dialogs.unrecorded"), "warning")] if session.decisions.draft.has_words else []

    def save() -> None:
        suffix = formats.currentData()
        preferences.remember("report-format", suffix)
        if path := _choose_path(window, review, suffix, formats.currentText()):
            work = partial(
                _export, path, review, session.settings, Privacy(masked.isChecked(), unsealed.isChecked())
            )
            saved = message("dialogs.exported", path=str(path))
            operations.run(session, work, lambda _: session.notify(saved), lane=operations.Lane.DATABASE)

    Dialog(
        window, tr("dialogs.export-title"), form(*lines), *unrecorded, submit=save, verb="dialogs.export"
    ).present(460)


def _choose_path(window: QWidget, review: Review, suffix: str, kind: str) -> Path | None:
    """Named after the case number, since the file's own name may be a person's."""
    name = re.sub(
        r'[\\/:*?"<>|\s]+', " ", f"{tr('report.title')} {review.judgment.case_number or ''}"
    ).strip()
    folder = Path(preferences.recall("report-folder", str(Path.home())))
    chooser = QFileDialog(window, tr("dialogs.export-title"), str(folder), kind)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(suffix)
    chooser.selectFile(name + suffix)
    path = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
    chooser.deleteLater()
    if path:
        preferences.remember("report-folder", str(path.parent))
    return path


def _export(path: Path, review: Review, settings: Settings, privacy: Privacy) -> None:
    from cptp_core.report.exports import export_review

    export_review(path, review, settings, privacy)

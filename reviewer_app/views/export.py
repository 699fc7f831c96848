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
    for suffix in _FORMATS:
        formats.addItem(_kind(suffix), suffix)
    formats.setCurrentIndex(max(formats.findData(preferences.recall("report-format", ".docx")), 0))
    masked, unsealed = QCheckBox(tr("report.option-masked")), QCheckBox(tr("report.option-unsealed"))
    lines = [
        ("dialogs.format", formats),
        ("", masked),
        *([("", unsealed)] if is_sealed(review.judgment) else []),
    ]
    unrecorded = [note(tr("dialogs.unrecorded"), "warning")] if session.decisions.draft.has_words else []

    def begin() -> None:
        preferences.remember("report-format", formats.currentData())
        privacy = Privacy(masked.isChecked(), unsealed.isChecked())
        save = partial(_save, session, window, review, privacy, formats.currentData())
        operations.run(session, partial(_file_name, review, privacy), save, lane=operations.Lane.FILES)

    title = tr("dialogs.export-title")
    Dialog(window, title, form(*lines), *unrecorded, submit=begin, verb="dialogs.export").present(460)


def choose_path(window: QWidget, name: str, suffix: str) -> Path | None:
    """Where to save a document of this name, starting in the folder that was used last."""
    folder = preferences.recall("report-folder", str(Path.home()))
    chooser = QFileDialog(window, "", folder, _kind(suffix))
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(suffix)
    chooser.selectFile(re.sub(r'[\\/:*?"<>|\s]+', " ", name).strip() + suffix)
    path = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
    chooser.deleteLater()
    if path:
        preferences.remember("report-folder", str(path.parent))
    return path


def _kind(suffix: str) -> str:
    return f"{_FORMATS.get(suffix, '')} (*{suffix})"


def _save(
    session: Session, window: QWidget, review: Review, privacy: Privacy, suffix: str, name: str
) -> None:
    if path := choose_path(window, f"{tr('report.title')} {name}", suffix):
        work = partial(_export, path, review, session.settings, privacy)
        saved = message("dialogs.exported", path=str(path))
        operations.run(session, work, lambda _: session.notify(saved), lane=operations.Lane.SEARCH)


def _file_name(review: Review, privacy: Privacy) -> str:
    from cptp_core.report.exports import file_name

    return file_name(review, privacy)


def _export(path: Path, review: Review, settings: Settings, privacy: Privacy) -> None:
    from cptp_core.report.exports import export_review

    export_review(path, review, settings, privacy)

"""Saving the open review as a report, and what every export dialog shares."""

import re
from collections.abc import Callable, Iterable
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
from reviewer_app.views.dialog import Dialog, form, paths_from
from reviewer_app.widgets import choice, column, note
from reviewer_app.words import tr

_FORMATS = {".docx": "Word", ".pdf": "PDF", ".xlsx": "Excel", ".csv": "CSV"}


class PrivacyBoxes(QWidget):
    """Unsealing is offered only where there may be a minor's record."""

    def __init__(self, sealed: bool) -> None:
        super().__init__()
        self._masked = QCheckBox(tr("report.option-masked"))
        self._unsealed = QCheckBox(tr("report.option-unsealed"))
        self.setLayout(column(self._masked, *[self._unsealed] * sealed, spacing=6))

    def privacy(self) -> Privacy:
        return Privacy(self._masked.isChecked(), self._unsealed.isChecked())


def export_report(session: Session, window: QWidget) -> None:
    if (review := session.review) is None:
        return
    formats = format_choice(_FORMATS, preferences.recall("report-format", ".docx"))
    boxes = PrivacyBoxes(is_sealed(review.judgment))
    unrecorded = [note(tr("dialogs.unrecorded"), "warning")] if session.decisions.draft.has_words else []

    def begin() -> None:
        preferences.remember("report-format", formats.currentData())
        privacy = boxes.privacy()
        save = partial(_save, session, window, review, privacy, formats.currentData())
        operations.run(session, partial(_file_name, review, privacy), save, lane=operations.Lane.FILES)

    title = tr("dialogs.export-title")
    Dialog(
        window,
        title,
        form(("dialogs.format", formats), ("", boxes)),
        *unrecorded,
        submit=begin,
        verb="dialogs.export",
    ).present(460)


def format_choice(suffixes: Iterable[str], current: str = "") -> QComboBox:
    return choice({suffix: _kind(suffix) for suffix in suffixes}, current)


def save_as(session: Session, window: QWidget, name: str, suffix: str, write: Callable[[Path], None]) -> None:
    """Ask where, write in the background, and say when it is done."""
    if path := choose_path(window, name, suffix):
        saved = message("dialogs.exported", path=str(path))
        operations.run(
            session, partial(write, path), lambda _: session.notify(saved), lane=operations.Lane.SEARCH
        )


def choose_path(window: QWidget, name: str, suffix: str) -> Path | None:
    """Where to save a document of this name, starting in the folder that was used last."""
    folder = preferences.recall("report-folder", str(Path.home()))
    chooser = QFileDialog(window, "", folder, _kind(suffix))
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(suffix)
    chooser.selectFile(re.sub(r'[\\/:*?"<>|\s]+', " ", name).strip() + suffix)
    if path := next(iter(paths_from(chooser)), None):
        preferences.remember("report-folder", str(path.parent))
    return path


def _kind(suffix: str) -> str:
    return f"{_FORMATS.get(suffix, '')} (*{suffix})"


def _save(
    session: Session, window: QWidget, review: Review, privacy: Privacy, suffix: str, name: str
) -> None:
    write = partial(_export, review, session.settings, privacy)
    save_as(session, window, f"{tr('report.title')} {name}", suffix, write)


def _file_name(review: Review, privacy: Privacy) -> str:
    from cptp_core.report.exports import file_name

    return file_name(review, privacy)


def _export(review: Review, settings: Settings, privacy: Privacy, path: Path) -> None:
    from cptp_core.report.exports import export_review

    export_review(path, review, settings, privacy)

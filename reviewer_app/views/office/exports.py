"""Saving the docket or the log, as it is listed, as a spreadsheet."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from cptp_core.log.model import Case
from cptp_core.messages import message
from cptp_core.report.privacy import Privacy
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, form
from reviewer_app.views.export import choose_path
from reviewer_app.widgets import label
from reviewer_app.words import tr

if TYPE_CHECKING:
    from reviewer_app.views.office.lines import Line

Which = Literal["docket", "log"]


def export_list(session: Session, page: QWidget, which: Which, lines: Sequence[Line]) -> None:
    formats = QComboBox()
    for name, suffix in (("Excel", ".xlsx"), ("CSV", ".csv")):
        formats.addItem(f"{name} (*{suffix})", suffix)
    masked, unsealed = QCheckBox(tr("report.option-masked")), QCheckBox(tr("report.option-unsealed"))

    def save(privacy: Privacy, suffix: str) -> None:
        if path := choose_path(page, f"{tr(f'report.{which}')} {date.today()}", suffix):
            work = partial(_export, which, path, session.settings, privacy, lines)
            saved = message("dialogs.exported", path=str(path))
            operations.run(session, work, lambda _: session.notify(saved), lane=operations.Lane.SEARCH)

    def begin() -> None:
        privacy = Privacy(masked.isChecked(), unsealed.isChecked())
        QTimer.singleShot(0, page, partial(save, privacy, formats.currentData()))  # once this dialog is gone

    scope = label(tr(f"office.export-{which}", count=len(lines)), "muted")
    fields = form(("dialogs.format", formats), ("", masked), ("", unsealed))
    Dialog(page, tr(f"report.{which}"), scope, fields, submit=begin, verb="dialogs.export").present(460)


def _export(which: Which, path: Path, settings: Settings, privacy: Privacy, lines: Sequence[Line]) -> None:
    from cptp_core.report.exports import export_docket, export_log

    if which == "docket":
        export_docket(path, settings, privacy, lines)
    else:
        export_log(path, settings, privacy, [line for line in lines if isinstance(line, Case)])

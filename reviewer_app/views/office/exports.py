"""Saving the docket or the log, as it is listed, as a spreadsheet."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from cptp_core.log.model import Case
from cptp_core.report.privacy import Privacy
from cptp_core.settings import Settings
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, form
from reviewer_app.views.export import PrivacyBoxes, format_choice, save_as
from reviewer_app.widgets import label
from reviewer_app.words import tr

if TYPE_CHECKING:
    from reviewer_app.views.office.lines import Line

Which = Literal["docket", "log"]


def export_list(session: Session, page: QWidget, which: Which, lines: Sequence[Line]) -> None:
    formats, boxes = format_choice((".xlsx", ".csv")), PrivacyBoxes(sealed=True)

    def begin() -> None:
        name = f"{tr(f'report.{which}')} {date.today()}"
        write = partial(_export, which, session.settings, boxes.privacy(), lines)
        save = partial(save_as, session, page, name, formats.currentData(), write)
        QTimer.singleShot(0, page, save)  # once this dialog is gone

    scope = label(tr(f"office.export-{which}", count=len(lines)), "muted")
    fields = form(("dialogs.format", formats), ("", boxes))
    Dialog(page, tr(f"report.{which}"), scope, fields, submit=begin, verb="dialogs.export").present(460)


def _export(which: Which, settings: Settings, privacy: Privacy, lines: Sequence[Line], path: Path) -> None:
    from cptp_core.report.list_exports import export_docket, export_log

    if which == "docket":
        export_docket(path, settings, privacy, lines)
    else:
        export_log(path, settings, privacy, [line for line in lines if isinstance(line, Case)])

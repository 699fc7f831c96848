"""The reviewer's own settings. The shared log and the court's model have dialogs of their own."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from cptp_core.paths import home
from cptp_core.settings import Settings
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, form
from reviewer_app.widgets import choice, column, frame, label
from reviewer_app.words import LANGUAGES, tr

_S_STEPS = (0.8, 0.6, 0.4, 0.2, 0.0)


def edit_settings(session: Session, window: QWidget) -> None:
    settings = session.settings
    reviewer = QLineEdit(settings.reviewer, placeholderText=tr("dialogs.reviewer-hint"), maxLength=60)
    language = choice(LANGUAGES, settings.language)
    steps = sorted({*_S_STEPS, settings.flag_at_s}, reverse=True)
    code = {Settings().flag_at_s: "dialogs.flag-at-default"}
    flag_at = choice({s: tr(code.get(s, "dialogs.flag-at-value"), s=s) for s in steps}, settings.flag_at_s)
    hide = QCheckBox(tr("dialogs.hide"))
    hide.setChecked(settings.hide_estimate)
    folder = label(str(home()), "small")
    folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def apply() -> None:
        session.change_settings(
            replace(
                session.settings,
                reviewer=reviewer.text().strip(),
                language=language.currentData(),
                flag_at_s=flag_at.currentData(),
                hide_estimate=hide.isChecked(),
            )
        )

    def explained(field: QWidget, code: str) -> QWidget:
        return frame(column(field, label(tr(code), "small"), spacing=2))

    fields = form(
        ("dialogs.reviewer", explained(reviewer, "dialogs.reviewer-note")),
        ("dialogs.language", language),
        ("dialogs.flag-at", explained(flag_at, "dialogs.flag-at-note")),
        ("", explained(hide, "dialogs.hide-note")),
        ("dialogs.data-folder", folder),
    )
    fields.setVerticalSpacing(12)
    Dialog(window, tr("dialogs.settings"), fields, submit=apply).present(560)

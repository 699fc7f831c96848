"""Editing the text itself, as a scan's may need."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from cptp_core.files.limits import check_text
from reviewer_app.session import Session
from reviewer_app.theme import SERIF, font
from reviewer_app.views.dialog import Dialog
from reviewer_app.widgets import label, named
from reviewer_app.words import tr


def edit_text(session: Session, window: QWidget) -> None:
    editor = named(QPlainTextEdit(session.text), tr("window.text"))
    editor.setFont(font(SERIF, 16))
    editor.document().setModified(False)

    def apply() -> None:
        if editor.document().isModified():
            session.replace_text(check_text(editor.toPlainText()))

    hint = label(tr("dialogs.edit-text-note"), "muted")
    Dialog(window, tr("dialogs.edit-text-title"), hint, editor, submit=apply).present(820, 620)

"""The Help menu's dialogs."""

from importlib.metadata import version

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from cptp_core.messages import Message
from reviewer_app import operations
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog
from reviewer_app.widgets import Sheet, grid, label
from reviewer_app.words import say, tr


def show_guide(session: Session, window: QMainWindow) -> None:
    actions = [action for action in window.menuBar().findChildren(QAction) if not action.shortcut().isEmpty()]
    keys, half = grid(14, 3), (len(actions) + 1) // 2
    for number, action in enumerate(actions):
        side, line = divmod(number, half)
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        keys.addWidget(label(shortcut, "muted", wrap=False), line, 2 * side)
        keys.addWidget(label(action.text().rstrip("…"), wrap=False), line, 2 * side + 1)
    sheet = Sheet(margin=0, spacing=14)
    sheet.fill(label(tr("dialogs.guide")), keys)
    Dialog(window, tr("window.do-guide"), sheet).present(620, 600)


def show_flag_meaning(session: Session, window: QWidget) -> None:
    def meaning() -> Message:
        from cptp_core.review.reviewer import flag_meaning

        return flag_meaning()

    def show(rates: Message) -> None:
        rule = tr("dialogs.flag-rule", s=(session.review or session.settings).flag_at_s)
        paragraphs = (rule, say(rates), tr("dialogs.flag-picture"), tr("desk.s-meaning"))
        Dialog(window, tr("window.do-flag-meaning"), *map(label, paragraphs)).present(520)

    operations.run(window, meaning, show, key="flag-meaning")


def show_about(session: Session, window: QWidget) -> None:
    name, purpose = label(tr("window.product"), "title"), label(tr("dialogs.about-purpose"))
    small = label(tr("dialogs.about", version=version("cptp-reviewer")), "small")
    Dialog(window, tr("window.do-about"), name, purpose, small).present(460)

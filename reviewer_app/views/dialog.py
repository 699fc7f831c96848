"""What the dialogs share. None blocks: each goes on in a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QFormLayout, QLayout, QWidget

from cptp_core.errors import CptpError
from reviewer_app import operations
from reviewer_app.views.columns import is_short
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import Part, Scrolling, button, column, frame, label, note, row
from reviewer_app.words import say, tr


def room() -> QSize:
    """What the screen leaves for a dialog, inside its frame."""
    screen = window.screen() if (window := QApplication.activeWindow()) else QApplication.primaryScreen()
    return screen.availableSize() - QSize(20, 36)


class Dialog(QDialog):
    """With `submit`, it has a button that calls that, and stays open with the cause if it raises."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        *parts: Part,
        submit: Callable[[], object] | None = None,
        verb: str = "dialogs.ok",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._submit = submit
        self._least = 0  # of its height, without an objection
        self.objection = note("", "error")
        self.objection.hide()
        buttons = [button(tr("dialogs.cancel" if submit else "dialogs.close"), self.reject)]
        if submit:
            buttons.insert(0, button(tr(verb), self._try, "primary"))
            buttons[0].setShortcut(QKeySequence("Ctrl+Return"))  # in a note, Return alone starts a line
        buttons[0].setDefault(True)
        margin, spacing = (8, 6) if is_short(room()) else (16, 10)
        self.body = column(*parts, spacing=spacing)
        self._foot = column(self.objection, row(None, *buttons), spacing=spacing)
        self.setLayout(column(Scrolling(self.body), self._foot, spacing=spacing, margin=margin))
        self._around = QSize(2 * margin, 2 * margin + spacing)

    def present(self, width: int, height: int = 0) -> None:
        """Without a height, as tall as its contents."""
        around, body = self._around, self.body
        width = min(max(width, body.minimumSize().width() + around.width()), room().width())
        tall = max(body.heightForWidth(width - around.width()), body.minimumSize().height())
        height = height or tall + self._foot.sizeHint().height() + around.height()
        self._least = height
        self.resize(width, min(height, room().height()))
        self.open()

    def object_to(self, error: CptpError) -> None:
        self.objection.setText(say(error.message))
        self.objection.show()
        more = self.objection.heightForWidth(self.width() - self._around.width()) + self._foot.spacing()
        self.resize(self.width(), max(self.height(), min(self._least + more, room().height())))

    def _try(self) -> None:
        assert self._submit
        self.objection.hide()
        try:
            self._submit()
        except (CptpError, OSError) as error:
            self.object_to(operations.explained(error))
        else:
            self.accept()


def show_text(parent: QWidget, title: str, text: str, *above: Part) -> None:
    view = TextView()
    view.set_text(text)
    Dialog(parent, title, *above, frame(column(view, margin=4), "card")).present(720, 520)


def paths_from(chooser: QFileDialog) -> list[Path]:
    """Blocks, as the system's own chooser does. Where there is none, Qt's is made to fit the screen."""
    for caption in (QFileDialog.DialogLabel.LookIn, QFileDialog.DialogLabel.FileType):  # untranslated in Qt
        chooser.setLabelText(caption, tr(f"dialogs.chooser-{caption.name.lower()}"))
    chooser.resize(QSize(760, 480).boundedTo(room()))
    names = chooser.selectedFiles() if chooser.exec() else []
    chooser.deleteLater()
    return list(map(Path, names))


def form(*lines: tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Fields under their captions' codes; an empty code leaves the caption out."""
    made = QFormLayout()
    made.setHorizontalSpacing(12)
    for code, field in lines:
        caption = label(tr(code) if code else "", "muted", wrap=False)
        made.addRow(caption, field)
        if code and isinstance(field, QWidget):
            field.setAccessibleName(caption.text())
    return made

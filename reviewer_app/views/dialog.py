"""What the dialogs share. None blocks: each goes on in a callback."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QWidget

from cptp_core.errors import CptpError
from reviewer_app import operations
from reviewer_app.widgets import Part, button, column, label, note, row
from reviewer_app.words import say, tr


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
        self.objection = note("", "error")
        self.objection.hide()
        buttons = [button(tr("dialogs.cancel" if submit else "dialogs.close"), self.reject)]
        if submit:
            buttons.insert(0, button(tr(verb), self._try, "primary"))
        buttons[0].setDefault(True)
        self.setLayout(column(*parts, self.objection, row(None, *buttons), spacing=10, margin=16))

    def present(self, width: int, height: int = 0) -> None:
        """Without a height, as tall as its contents."""
        wanted = QSize(width, height or max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.resize(wanted.boundedTo(self.screen().availableSize() - QSize(20, 50)))
        self.open()

    def object_to(self, error: CptpError) -> None:
        self.objection.setText(say(error.message))
        self.objection.show()

    def _try(self) -> None:
        assert self._submit
        try:
            self._submit()
        except (CptpError, OSError) as error:
            self.object_to(operations.explained(error))
        else:
            self.accept()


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

"""What went wrong or was done. It floats over the foot of the page, so it interrupts and moves nothing."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from cptp_core.messages import Message
from reviewer_app.views.columns import beside_text
from reviewer_app.widgets import IconButton, label, restyle, row
from reviewer_app.words import say, tr

_GOOD_NEWS_MS = 5000


class Banner(QFrame):
    """Good news goes by itself; anything else stays until it is dismissed."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._lasting = False
        self.words = label()
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(self.words, IconButton("close", tr("window.dismiss"), self.hide))
        line.setContentsMargins(12, 10, 6, 10)
        self.setLayout(line)
        self._timer = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def announce(self, message: Message, tone: str) -> None:
        self.words.setText(say(message))
        self._lasting = tone != "good" and not message.code.startswith(("window.", "files."))
        restyle(self, role="floating", tone=tone)
        self.place()
        self.raise_()
        self.show()
        if tone == "good":
            self._timer.start()
        else:
            self._timer.stop()

    def place(self) -> None:
        """Under the text, and clear of the decision form beside it."""
        room = self._over.size()
        left, right = beside_text(self.window().size())
        width = room.width() - left - right
        height = min(self.heightForWidth(width), room.height() // 2)
        self.setGeometry(left, room.height() - height - 14, width, height)

    def move_on(self) -> None:
        """Another document ends the trouble with opening one, but not that with the log or the settings."""
        if not self._lasting:
            self.hide()

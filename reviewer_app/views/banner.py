"""A line across the top of the window for what went wrong or was done, which interrupts nothing."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from cptp_core.messages import Message
from reviewer_app.widgets import icon_button, label, restyle, row
from reviewer_app.words import say, tr

_GOOD_NEWS_MS = 5000


class Banner(QFrame):
    """Good news goes by itself; anything else stays until it is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self._lasting = False
        self.words = label()
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(self.words, icon_button("close", tr("window.dismiss"), self.hide))
        line.setContentsMargins(12, 4, 4, 4)
        self.setLayout(line)
        self._timer = QTimer(self, singleShot=True, interval=_GOOD_NEWS_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def announce(self, message: Message, tone: str) -> None:
        self.words.setText(say(message))
        self._lasting = tone != "good" and not message.code.startswith(("window.", "files."))
        restyle(self, role="banner", tone=tone)
        self.show()
        if tone == "good":
            self._timer.start()
        else:
            self._timer.stop()

    def move_on(self) -> None:
        """Another document ends the trouble with opening one, but not that with the log or the settings."""
        if not self._lasting:
            self.hide()

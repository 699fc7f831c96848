"""The line drawings of `resources/icons`, in the present theme's colours."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from reviewer_app.theme import ICONS, colors


def icon(name: str) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_text("utf-8")
    made = QIcon()
    for state, color in ((QIcon.State.Off, colors().muted), (QIcon.State.On, colors().accent)):
        picture = QPixmap(96, 96)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            QSvgRenderer(QByteArray(drawing.replace("#808690", color).encode())).render(painter)
        made.addPixmap(picture, QIcon.Mode.Normal, state)
    return made

"""How the window's room is shared, in logical pixels, before the reviewer drags anything."""

from PySide6.QtCore import QSize

SMALLEST = QSize(660, 310)  # 1366x768 at 200%, less a task bar and a title bar

_RAIL, _SLIM_RAIL, _GAP = 67, 43, 8
_SENTENCES, _PANELS = 350, 384


def is_narrow(size: QSize) -> bool:
    return size.width() < 900


def is_short(size: QSize) -> bool:
    return size.height() < 480


def has_three_columns(window: QSize) -> bool:
    return window.width() >= 1180


def has_slim_rail(window: QSize) -> bool:
    return is_narrow(window) or is_short(window)


def side_columns(window: QSize) -> tuple[int, int]:
    """The sentences' and the panels'. In a small window the sentences have none: they become a tab."""
    if not has_three_columns(window):
        return 0, min(window.width() // 2, _PANELS + 72)
    extra = max(window.width() - 1366, 0) // 5
    return _SENTENCES + extra, _PANELS + extra


def beside_text(window: QSize) -> tuple[int, int]:
    """The room to the left and to the right of the text."""
    sentences, panels = side_columns(window)
    rail = _SLIM_RAIL if has_slim_rail(window) else _RAIL
    return rail + _GAP + (sentences and sentences + _GAP), panels + 2 * _GAP

"""The widths of the review screen's columns, in pixels, before the reviewer drags them."""

_RAIL, _GAP = 67, 8
_SENTENCES, _PANELS = 350, 384
_THREE_COLUMNS = 1180


def side_columns(window_width: int) -> tuple[int, int]:
    """The sentences' and the panels'. In a narrow window the sentences have none: they become a tab."""
    if window_width < _THREE_COLUMNS:
        return 0, _PANELS + 72
    extra = max(window_width - 1366, 0) // 5
    return _SENTENCES + extra, _PANELS + extra


def beside_text(window_width: int) -> tuple[int, int]:
    """The room to the left and to the right of the text."""
    sentences, panels = side_columns(window_width)
    return _RAIL + _GAP + (sentences and sentences + _GAP), panels + 2 * _GAP

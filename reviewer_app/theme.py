"""The colours and type of the window, light and dark."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from cptp_core.paths import FONT, RESOURCES

ICONS = RESOURCES / "icons"
SANS = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei"]
SERIF = ["Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun", *SANS]


class Colors(NamedTuple):
    window: str
    surface: str
    line: str
    text: str
    muted: str
    accent: str
    accent_soft: str
    on_accent: str
    good: str
    good_soft: str
    warning: str
    warning_soft: str
    error: str
    error_soft: str
    gate: str  # the painting, at full strength
    band: str  # an interval, or a bar of a plot


LIGHT = Colors(
    *("#f3f2ee", "#ffffff", "#dcd9d0", "#1f2328", "#5f656d"),
    *("#1f4e85", "#e6eef8", "#ffffff"),
    *("#22663f", "#e4f2e9", "#835400", "#fbf0d5", "#a8281f", "#fbe7e4"),
    *("#fac44e", "#b7cde8"),
)
DARK = Colors(
    *("#191b1f", "#23262b", "#3b3f46", "#e6e4df", "#a2a7af"),
    *("#8db8ee", "#263548", "#11202f"),
    *("#86cfa2", "#21382b", "#e8bd66", "#3d331c", "#f59c92", "#472724"),
    *("#855a00", "#3c5a80"),
)
_colors = LIGHT


def colors() -> Colors:
    """Ask at each painting: the theme can change while a widget lives."""
    return _colors


def apply_theme(name: str) -> None:
    """`name` is "light", "dark" or "system"."""
    global _colors
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if name == "system":
        name = QGuiApplication.styleHints().colorScheme().name.lower()
    _colors = DARK if name == "dark" else LIGHT
    template = Template((RESOURCES / "window.qss").read_text("utf-8"))
    sheet = template.substitute(_colors._asdict(), icons=ICONS.as_posix())
    if app.styleSheet() == sheet:
        return
    app.setPalette(_palette(_colors))
    app.setStyleSheet(sheet)


def font(families: list[str], pixels: int) -> QFont:
    chosen = QFont()
    chosen.setFamilies(families)
    chosen.setPixelSize(pixels)
    return chosen


@cache
def apply_font() -> None:
    """A bare Linux has no Chinese font, so the reports' own stands in."""
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        added = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(FONT)))
        SANS.extend(added)
        SERIF.extend(added)
    QApplication.setFont(font(SANS, 13))


def _palette(shades: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(shades.surface), QColor(shades.window))
    for color, roles in (
        (shades.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (shades.surface, (role.Base, role.Button, role.ToolTipBase)),
        (shades.window, (role.AlternateBase,)),
        (shades.muted, (role.PlaceholderText,)),
        (shades.accent, (role.Highlight, role.Link, role.Accent)),
        (shades.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#8b9098"))
    return palette

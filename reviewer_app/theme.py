"""The colours, type and icons of the window, light and dark."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from cptp_core.paths import RESOURCES

ICONS = RESOURCES / "icons"
SANS = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei"]
SERIF = ["Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun", *SANS]


@dataclass(frozen=True, slots=True)
class Colors:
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
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _colors = DARK if name == "dark" or (name == "system" and system_dark) else LIGHT
    template = Template((RESOURCES / "window.qss").read_text("utf-8"))
    sheet = template.substitute(asdict(_colors), icons=ICONS.as_posix())
    if app.styleSheet() == sheet:
        return
    if not app.styleSheet():
        _provide_chinese()
        app.setFont(font(SANS, 13))
    app.setPalette(_palette(_colors))
    app.setStyleSheet(sheet)


def font(families: list[str], pixels: int) -> QFont:
    chosen = QFont()
    chosen.setFamilies(families)
    chosen.setPixelSize(pixels)
    return chosen


def icon(name: str) -> QIcon:
    """A line drawing of `resources/icons`, in the present theme's colours."""
    drawing = (ICONS / f"{name}.svg").read_text("utf-8")
    made = QIcon()
    for state, color in ((QIcon.State.Off, _colors.muted), (QIcon.State.On, _colors.accent)):
        picture = QPixmap(96, 96)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            QSvgRenderer(QByteArray(drawing.replace("#808690", color).encode())).render(painter)
        made.addPixmap(picture, QIcon.Mode.Normal, state)
    return made


def _provide_chinese() -> None:
    """A bare Linux has no Chinese font, so the reports' own stands in."""
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        from cptp_core.report.font import font_data

        added = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(font_data()))
        SANS.extend(added)
        SERIF.extend(added)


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

import re
import subprocess
import sys
import threading
import tomllib
from operator import ne
from pathlib import Path
from string import Formatter

import pytest
from log_support import make_review
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit
from window_support import TWO_CHARGES, dialog_of, fill, in_sight, press, words_in

import reviewer_app
from cptp_core.paths import RESOURCES
from cptp_core.settings import Settings, load_settings
from reviewer_app import app, operations, theme
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import IconButton


@pytest.mark.parametrize("exists", [True, False])
def test_a_launch_on_a_file_shows_its_text_first_and_loses_no_message(qtbot, settle, tmp_path, exists):
    window = app.start([TWO_CHARGES if exists else tmp_path / "missing.doc"], text_first=True)
    qtbot.addWidget(window)
    assert isinstance(window.centralWidget(), TextView)
    qtbot.waitUntil(lambda: hasattr(window, "pages"), timeout=30_000)
    settle()
    assert ("有期徒刑二年六个月" if exists else "missing.doc") in words_in(window)


_FIRST_PAINT = """
import os, sys
from PySide6 import QtCore
from reviewer_app import app, launch
from reviewer_app.views.text_view import TextView

def paint(view, event, paint=TextView.paintEvent):
    paint(view, event)
    if view.text:
        print(*sys.modules, *vars(QtCore), flush=True)
        os._exit(0)

TextView.paintEvent = paint
sys.modules["reviewer_app.views.first_sight"]._PATIENCE_MS = 60_000
launch.main()
"""


def test_the_text_is_drawn_before_anything_slow_is_loaded():
    command = [sys.executable, "-c", _FIRST_PAINT, TWO_CHARGES]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert {"cptp_core.files", "QTimer"} <= loaded
    assert not {"Qt", "tomllib", "PySide6.QtSvg", "cptp_core.judgment", "numpy"} & loaded


def test_settings_apply_at_once_and_are_saved(launch, settle):
    window = launch(TWO_CHARGES)
    window.menus.commands["settings"].trigger()
    dialog = dialog_of(window)
    language, flag_at = in_sight(dialog, QComboBox)
    fill(dialog.findChild(QLineEdit), " 复核甲 ")
    language.setCurrentText("English")
    flag_at.setCurrentIndex(flag_at.findData(0.2))
    press(dialog, "确定")
    settle()
    assert load_settings() == Settings(language="en", reviewer="复核甲", flag_at_s=0.2)
    assert window.session.review.flag_at_s == 0.2
    assert "imprisonment of 2 years 6 months" in words_in(window)


def test_zoom_and_theme_are_remembered(launch):
    window = launch(TWO_CHARGES)
    usual = window.review_page.document.view.text_size
    window.menus.commands["zoom-in"].trigger()
    window.choose_theme("dark")
    window = launch(TWO_CHARGES)
    assert window.review_page.document.view.text_size > usual
    assert window.grab().toImage().pixelColor(2, 300) == QColor(theme.DARK.window)


def test_every_icon_follows_the_theme(launch):
    def icons(window):
        return [button.icon().pixmap(24).toImage() for button in window.findChildren(IconButton)]

    window = launch(TWO_CHARGES)
    light = icons(window)
    window.choose_theme("dark")
    assert len(light) > 10 and all(map(ne, light, icons(window)))


def test_after_a_change_of_language_the_text_has_the_keys_and_its_paint_in_sight(launch, settle):
    window = launch(TWO_CHARGES)
    window.pages.show_page("log")
    window.session.change_settings(Settings(language="en"))
    window.pages.show_page("review")
    settle()
    view, strongest = window.review_page.document.view, window.session.charge.painting.passages[0][0]
    sight = view.in_sight(view.height() // 6)
    assert sight.start < strongest.start < sight.end and window.focusWidget() is view


def test_a_decision_is_made_from_the_keyboard(launch, settle, qtbot):
    window = launch(TWO_CHARGES)
    with qtbot.waitActive(window):
        window.activateWindow()
    qtbot.keyClick(window, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    for key in (Qt.Key.Key_1, Qt.Key.Key_S):
        qtbot.keyClick(window.focusWidget(), key, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert "故意伤害罪，同意" in words_in(window.pages.banner)


def test_a_disagreement_starts_at_its_reason_which_alone_is_required(launch):
    window = launch(TWO_CHARGES)
    window.menus.commands["disagree"].trigger()
    assert window.focusWidget() is window.review_page.decision_form().reason


def test_the_export_key_works_inside_a_text_field(launch, settle, qtbot):
    class AsOnLinux(QLineEdit):
        def event(self, event):
            if event.type() == event.Type.ShortcutOverride:
                event.accept()
            return super().event(event)

    window = launch(TWO_CHARGES)
    with qtbot.waitActive(window):
        window.activateWindow()
    field = AsOnLinux(window)
    field.show()
    field.setFocus()
    qtbot.keyClick(field, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert "隐去个人信息" in words_in(dialog_of(window))


def test_no_two_commands_share_a_shortcut(window):
    keys = [key.toString() for action in window.menus.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 20


@pytest.mark.parametrize(("command", "words"), [("guide", "Ctrl+O"), ("about", "Apache")])
def test_help(window, command, words):
    window.menus.commands[command].trigger()
    assert words in words_in(dialog_of(window))


def test_a_name_is_never_read_as_markup(window, settle):
    window.session.open_review(make_review(name="<img src=x>"))
    settle()
    labels = [label for label in in_sight(window, QLabel) if "<img" in label.text()]
    assert labels and {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_work_runs_off_the_windows_thread_and_only_the_latest_answers(qapp, settle):
    owner, answers, go = QObject(), [], threading.Event()
    operations.run(owner, lambda: go.wait(30), answers.append, key="same")
    operations.run(owner, threading.current_thread, answers.append, key="same")
    go.set()
    settle()
    assert len(answers) == 1 and answers[0] is not threading.current_thread()


def test_an_unexpected_error_is_reported_without_its_words(window, settle, capsys):
    secret = "".join(["被告人", "甄虚构"])
    operations.run(window, lambda: int(secret))
    settle()
    assert "ValueError" in words_in(window.pages.banner)
    printed = capsys.readouterr().err
    assert "test_shell.py" in printed and secret not in printed + words_in(window)


def test_showing_a_text_needs_none_of_the_heavy_libraries():
    script = "import sys, reviewer_app.app, reviewer_app.views.review_page; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "onnxruntime", "sqlalchemy", "jieba", "torch"} & set(loaded.stdout.split())


def catalogue(name):
    return tomllib.loads((RESOURCES / "translations" / f"{name}.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", ["window", "desk", "dialogs"])
def test_every_code_in_the_source_has_the_same_blanks_in_both_languages(name):
    source = "".join(path.read_text("utf-8") for path in Path(reviewer_app.__file__).parent.rglob("*.py"))
    entries = catalogue(name)
    assert set(re.findall(rf'"{name}\.([a-z-]+)"', source)) - {"ini", "qss"} <= set(entries)
    for code, entry in entries.items():
        en, zh = (
            {blank for _, blank, *_ in Formatter().parse(entry[each])} - {None} for each in ("en", "zh")
        )
        assert en == zh, code


@pytest.mark.parametrize("shades", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_words_have_the_contrast_that_wcag_asks_for(shades):
    def luminance(color):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(color).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    pairs = [("text", "gate"), ("muted", "window"), ("muted", "surface"), ("on_accent", "accent")]
    for pair in pairs + [(tone, f"{tone}_soft") for tone in ("accent", "good", "warning", "error")]:
        darker, lighter = sorted(luminance(getattr(shades, name)) for name in pair)
        assert lighter / darker >= 4.5, pair

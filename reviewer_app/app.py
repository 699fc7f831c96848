"""Starts the window, and runs it to its end."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from cptp_core.errors import CptpError
from cptp_core.settings import Settings, load_settings
from reviewer_app import operations
from reviewer_app.launch import ReadAhead
from reviewer_app.office import office_of
from reviewer_app.session import Session
from reviewer_app.window import MainWindow

_OFFICE_AFTER_MS = 2000  # an unfinished import and the backups wait for the first review


def start(paths: list[Path] | ReadAhead, text_first: bool = False) -> MainWindow:
    """The files are read while the window is being built."""
    try:
        settings, damage = load_settings(), None
    except CptpError as error:
        settings, damage = Settings(), error
    session = Session(settings)
    if paths:
        session.open_paths(paths)
    window = MainWindow(session, text_first)
    window.show()
    if damage:
        window.report(damage)
    return window


def _reach_fcitx() -> None:
    """Qt's wheels have no plugin for Fcitx, the usual Chinese input method, but it also speaks IBus."""
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ.setdefault("QT_IM_MODULES", "fcitx;ibus")
        os.environ.setdefault("IBUS_USE_PORTAL", "1")


def _wind_down() -> None:
    from cptp_core.files.isolation import stop_workers

    operations.dispatcher().wind_down()
    stop_workers()  # or a thread that waits for one would keep the process alive


def run(reading: ReadAhead | None) -> None:
    _reach_fcitx()
    app = QApplication([sys.argv[0], "-style", "fusion"])
    app.setApplicationName("cptp-reviewer")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    window = start(reading or [], text_first=bool(reading))
    sys.excepthook = lambda _kind, error, _trace: window.report(operations.explained(error))
    if not reading:
        QTimer.singleShot(0, window.session.warm_up)
    QTimer.singleShot(_OFFICE_AFTER_MS, office_of(window.session).start)
    status = app.exec()
    _wind_down()
    sys.exit(status)

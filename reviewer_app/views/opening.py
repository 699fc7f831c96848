"""The ways in: the file dialogs, the clipboard, and drag and drop."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from cptp_core.messages import message
from reviewer_app import preferences
from reviewer_app.session import Session
from reviewer_app.words import tr


def choose_files(session: Session, window: QWidget) -> None:
    """Any file is offered: its format is told from its content."""
    names, _ = QFileDialog.getOpenFileNames(window, tr("window.choose-files"), _last_folder())
    if names:
        session.open_paths([Path(name) for name in names])


def choose_folder(session: Session, window: QWidget) -> None:
    if name := QFileDialog.getExistingDirectory(window, tr("window.choose-folder"), _last_folder()):
        session.open_paths([Path(name)])


def paste(session: Session, window: QWidget) -> None:
    open_mime(session, QGuiApplication.clipboard().mimeData())


def open_mime(session: Session, data: QMimeData | None) -> None:
    """Open what was dropped or pasted: files on this machine, or else text."""
    if data and (paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]):
        session.open_paths(paths)
    elif data and data.text().strip() and not data.hasUrls():
        session.open_text(tr("window.pasted", time=f"{datetime.now():%Y-%m-%d %H:%M}"), data.text())
    else:
        session.notify(message("window.nothing-to-paste"), "warning")


def _last_folder() -> str:
    return next((str(path.parent) for path in preferences.recent_files()), "")

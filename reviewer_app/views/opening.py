"""The ways in: the file dialogs, the clipboard, and drag and drop."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from cptp_core.messages import message
from reviewer_app import preferences
from reviewer_app.session import Session
from reviewer_app.views.dialog import paths_from
from reviewer_app.words import say_time, tr


def choose_files(session: Session, window: QWidget) -> None:
    ask_files(window, "window.choose-files", session.open_paths)


def choose_folder(session: Session, window: QWidget) -> None:
    ask_folder(window, "window.choose-folder", session.open_paths)


def ask_files(parent: QWidget, title: str, take: Callable[[list[Path]], object]) -> None:
    """Any file is offered: its format is told from its content."""
    _ask(parent, title, QFileDialog.FileMode.ExistingFiles, take)


def ask_folder(parent: QWidget, title: str, take: Callable[[list[Path]], object]) -> None:
    _ask(parent, title, QFileDialog.FileMode.Directory, take)


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def paste(session: Session, window: QWidget) -> None:
    open_mime(session, QGuiApplication.clipboard().mimeData())


def open_mime(session: Session, data: QMimeData | None) -> None:
    """Open what was dropped or pasted: files on this machine, or else text."""
    if data and (paths := local_files(data)):
        session.open_paths(paths)
    elif data and data.text().strip() and not data.hasUrls():
        session.open_text(tr("window.pasted", time=say_time(datetime.now())), data.text())
    else:
        session.notify(message("window.nothing-to-paste"), "warning")


def _ask(
    parent: QWidget, title: str, mode: QFileDialog.FileMode, take: Callable[[list[Path]], object]
) -> None:
    last_folder = next((str(path.parent) for path in preferences.recent_files()), "")
    chooser = QFileDialog(parent, tr(title), last_folder)
    chooser.setFileMode(mode)
    chooser.setOption(QFileDialog.Option.ShowDirsOnly, mode is QFileDialog.FileMode.Directory)
    if paths := paths_from(chooser):
        take(paths)

"""The backups: making one, going back to one, or adding what one has."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog, QTreeWidget, QTreeWidgetItem, QWidget

from cptp_core.messages import Message, message
from reviewer_app.office import office_of
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog, paths_from
from reviewer_app.views.office.log_dialog import LogDialog
from reviewer_app.widgets import button, label, named, row
from reviewer_app.words import say, say_time, tr

if TYPE_CHECKING:
    from cptp_core.log.log import Log
    from cptp_core.store.backups import Backup


class BackupsDialog(LogDialog):
    def __init__(self, session: Session, window: QWidget) -> None:
        self._backups: list[Backup] = []
        self.list = named(QTreeWidget(), tr("office.backups"))
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels([tr(f"office.column-{name}") for name in ("made", "occasion", "size")])
        for place in range(2):
            self.list.setColumnWidth(place, 190)
        self._where = label("", "small")
        self._restore = button(tr("office.restore"), self._restore_chosen)
        tools = row(
            button(tr("office.back-up"), lambda: self.work(_back_up, self._show)),
            self._restore,
            None,
            button(tr("office.restore-file"), partial(self._with_file, self._confirm), "link"),
            button(tr("office.merge-file"), partial(self._with_file, self._merge), "link"),
        )
        about = label(tr("office.backups-meaning"), "muted")
        super().__init__(session, window, "office.backups", about, self.list, tools, self._where)
        self.present(620, 460)
        self.work(_backups, self._show)

    def _show(self, backups: list[Backup]) -> None:
        self._backups = backups
        self.list.clear()
        for backup in backups:
            size = QLocale().formattedDataSize(
                backup.size, 1, QLocale.DataSizeFormat.DataSizeTraditionalFormat
            )
            self.list.addTopLevelItem(QTreeWidgetItem([say_time(backup.at), say(backup.label), size]))
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._restore.setEnabled(bool(backups))
        self._where.setText(
            tr("office.backups-folder", path=str(backups[0].path.parent)) if backups else tr("log.no-backups")
        )

    def _restore_chosen(self) -> None:
        backup = self._backups[self.list.currentIndex().row()]
        self._confirm(backup.path, say_time(backup.at))

    def _with_file(self, use: Callable[[Path], None]) -> None:
        chooser = QFileDialog(self, filter="SQLite (*.sqlite3);;* (*)")
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        for path in paths_from(chooser):
            use(path)

    def _confirm(self, path: Path, name: str = "") -> None:
        code = "office.restore-shared" if self.session.settings.database else "office.restore-local"
        question = label(tr(code, backup=name or path.name))
        restore = partial(self._begin_restore, path)
        Dialog(self, tr("office.restore"), question, submit=restore, verb="office.restore").present(440)

    def _begin_restore(self, path: Path) -> None:
        office_of(self.session).leave_log()
        self.work(partial(_restore, path), self.finish)

    def _merge(self, path: Path) -> None:
        self.work(partial(_merge, path), self.finish)


def _backups(log: Log) -> list[Backup]:
    from cptp_core.store.backups import backups_of

    return backups_of(log.store)


def _back_up(log: Log) -> list[Backup]:
    from cptp_core.store.backups import back_up

    back_up(log.store)
    return _backups(log)


def _restore(path: Path, log: Log) -> Message:
    from cptp_core.log.restore import restore

    return message("log.restored", path=str(restore(log, path)))


def _merge(path: Path, log: Log) -> Message:
    from cptp_core.log.merge import merge_file

    return merge_file(log, path).summary

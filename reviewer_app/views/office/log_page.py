"""The log: every saved review with its decisions, and the ways to keep it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cptp_core.log.model import Case
from cptp_core.settings import Settings
from reviewer_app import operations
from reviewer_app.registry import load
from reviewer_app.session import Session
from reviewer_app.views.columns import is_narrow
from reviewer_app.views.office import lines
from reviewer_app.views.office.exports import export_list
from reviewer_app.views.office.list_page import ListPage
from reviewer_app.views.office.route import open_case
from reviewer_app.widgets import Elided, button, frame, row, strip
from reviewer_app.words import tr

_COLUMNS = (lines.SAVED, lines.CASE, lines.DEFENDANTS, lines.CHARGES, lines.FOUND, lines.STATUS)
_KEEPING = {
    "verify": "verify_dialog:VerifyDialog",
    "backups": "backups_dialog:BackupsDialog",
    "erase-old": "erase_dialog:erase_old",
    "share": "sharing_dialog:SharingDialog",
}


class LogPage(ListPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "log", _COLUMNS, _latest_first)
        self._place = Elided("", "muted")
        keeping = [button(tr(f"office.{name}"), partial(self._keep, name)) for name in _KEEPING]
        self._keeping = frame(row(*keeping))
        self.lay_out([self._place, self._keeping, button(tr("office.export"), self._export)])
        session.settings_changed.connect(self._name_place)
        self._name_place()

    def open_chosen(self) -> None:
        if isinstance(case := self.table.line, Case):
            open_case(self.session, case)

    def notices(self) -> list[QWidget]:
        if not self.shelf.waiting:
            return []
        here = button(tr("office.deliver-here"), self._deliver, "link")
        return [strip(tr("office.waiting", count=self.shelf.waiting), "warning", here)]

    def minimumSizeHint(self) -> QSize:
        return QSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keeping.setVisible(not is_narrow(self.window().size()))  # the Office menu has them too

    def _name_place(self) -> None:
        self._place.setText(
            tr("office.place-shared" if self.session.settings.database else "office.place-local")
        )

    def _keep(self, name: str) -> None:
        load(f"office.{_KEEPING[name]}")(self.session, self.window())

    def _deliver(self) -> None:
        work, done = partial(_deliver, self.session.settings), lambda _: self.session.log_changed.emit()
        operations.run(self, work, done, lane=operations.Lane.DATABASE)

    def _export(self) -> None:
        export_list(self.session, self, "log", self.table.cases.listing.lines)


def _latest_first(cases: Iterable[Case], shelf: lines.Shelf) -> list[Case]:
    return sorted(cases, key=lambda case: -case.changed)


def _deliver(settings: Settings) -> None:
    from cptp_core.log.log import open_log

    open_log(settings).deliver(every_destination=True)

"""The court's own model: make one from the library, compare it, switch to it, and go back."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from cptp_core.errors import CptpError
from cptp_core.messages import Message
from cptp_core.training import can_train
from cptp_core.training.own_model import (
    FEWEST_CASES,
    Method,
    OwnModel,
    make_own_model,
    own_models,
    with_model,
)
from cptp_core.training.trials import COMPARED
from reviewer_app.operations import Lane, Operation, run, stream
from reviewer_app.session import Session
from reviewer_app.views.dialog import Dialog
from reviewer_app.widgets import Sheet, Slot, badge, button, card, grid, label, note, row
from reviewer_app.words import say, tr


def show_dialog(session: Session, window: QWidget) -> None:
    OwnModelDialog(session, window).present(620, 600)


class OwnModelDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        self.session = session
        self._work: Operation | None = None
        self._starters = {m: button(tr(f"training.{m}"), partial(self._make, m)) for m in Method}
        self._cancel = button(tr("training.stop"), self._stop)
        self._status, self._models = Slot(), Sheet(margin=0)
        super().__init__(
            parent,
            tr("training.own-model"),
            label(tr("training.own-model-about")),
            label(tr("training.own-model-needs", fewest=FEWEST_CASES), "small"),
            *([] if can_train() else [label(tr("training.needs-torch"), "small")]),
            row(*self._starters.values(), self._cancel, None),
            self._status,
            self._models,
        )
        self._stop()

    def reject(self) -> None:
        """A stray Esc must not throw away an hour's work."""
        if self._work:
            self.object_to(CptpError("dialogs.still-working"))
        else:
            super().reject()

    def _make(self, method: Method) -> None:
        work = partial(make_own_model, method, self.session.settings)
        self._set_work(stream(self, work, self._tell, self._stop, self._fail))

    def _tell(self, news: Message | OwnModel) -> None:
        if isinstance(news, Message):
            self._status.hold(note(say(news), "accent"))

    def _fail(self, error: CptpError) -> None:
        self._stop()
        self._status.hold(note(say(error.message), "error"))

    def _stop(self) -> None:
        if self._work:
            self._work.cancel()
        self._set_work(None)
        self._status.hold(None)
        run(self, own_models, self._list, lane=Lane.FILES, key="models")

    def _set_work(self, work: Operation | None) -> None:
        self._work = work
        self.objection.hide()
        self._cancel.setVisible(work is not None)
        for method, starter in self._starters.items():
            starter.setEnabled(work is None and (method is Method.RECALIBRATE or can_train()))

    def _list(self, models: list[OwnModel]) -> None:
        shipped = card(
            row(label(tr("training.shipped"), "heading", wrap=False), None, self._choice("", "shipped"))
        )
        self._models.fill(*map(self._card, models), shipped)

    def _card(self, model: OwnModel) -> QFrame:
        table = grid(24, 6)
        rows = [("", tr("training.old"), tr("training.new"))]
        rows += [(tr(f"training.figure-{n}"), f"{model.old[n]:.1f}", f"{model.new[n]:.1f}") for n in COMPARED]
        for line, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                table.addWidget(label(cell, "" if line else "muted", wrap=False), line, place)
        title = label(
            f"{tr(f'training.{model.method}')} · {model.made} · {model.version}", "heading", wrap=False
        )
        held_out = label(tr("training.held-out", charges=model.new["charges"]), "muted")
        return card(row(title, None, self._choice(model.folder, model.version)), held_out, table)

    def _choice(self, folder: str, name: str) -> QWidget:
        if folder == self.session.settings.model:
            return badge(tr("training.in-use"), "good")
        return button(tr("training.use" if folder else "training.go-back"), partial(self._use, name))

    def _use(self, name: str) -> None:
        run(self, partial(with_model, self.session.settings, name), self.session.change_settings, self._fail)
        run(self, own_models, self._list)

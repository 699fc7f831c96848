"""Steps in an open window, each until its background work is done and drawn."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import window_speed
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QWidget

from cptp_core.files.isolation import stop_workers
from cptp_core.judgment.corrections import corrected, typed_sentence
from cptp_core.judgment.reader import read_case
from cptp_core.training.own_model import Method, own_models
from reviewer_app import app, operations
from reviewer_app.office import office_of
from reviewer_app.views import export, own_model
from reviewer_app.views.office.verify_dialog import VerifyDialog
from reviewer_app.words import tr
from timing.clock import Cost, Timing, step
from timing.inputs import LIBRARY, LIBRARY_WORDS, SIZES, Inputs, count_in, records_in


def measure(inputs: Inputs) -> list[Timing]:
    os.environ["CPTP_HOME"] = str(inputs / "window-home")
    desk = _Desk(inputs)
    parts = (desk.reviews, desk.catchphrases, desk.collections, desk.reports, desk.reading, desk.training)
    return [timing for part in parts for timing in part()]


def switching(inputs: Inputs) -> dict[str, float]:
    return window_speed.switching(window_speed.longest_review(inputs / "longest.jsonl"))


def _is_idle() -> bool:
    return not operations.dispatcher().pending


class _Desk:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.application, self.window = inputs, QApplication([]), app.start([])
        self.session, self.pages, self.errors = self.window.session, self.window.pages, []
        operations.dispatcher().failed.connect(self.errors.append)
        self.session.notified.connect(lambda words, tone: tone == "error" and self.errors.append(words))
        self.window.resize(1366, 700)
        self._timed(self.session.warm_up)

    def reviews(self) -> Iterator[Timing]:
        for size, path in self.inputs.judgments().items():
            yield "Review", size, self._open(path)
            yield "Highlights", size, self._timed(self.session.choice_changed.emit)
            [case] = records_in(self.inputs.cases()[size])
            self.session.close()
            yield "Predict", size, self._timed(self._type, case, until=lambda: self.session.review)
        for given, path in self.inputs.collections().items():
            yield "Review", given, self._timed(self._step_through, path)

    def catchphrases(self) -> Iterator[Timing]:
        """Their panel has nothing else to find while the library is empty."""
        for size in SIZES:
            yield "Catchphrases", size, self._similar_panel(size)

    def collections(self) -> Iterator[Timing]:
        for given, path in self.inputs.collections().items():
            self._timed(self.pages.show_page, "library")
            library = self.pages.page("library")
            yield "Import to the library", given, self._timed(library.importer.add, [path])
            yield "Search the library", given, self._timed(library.form.search_for, LIBRARY_WORDS)
            self._timed(library.form.search_for, "")
            yield "Import to the docket", given, self._timed(office_of(self.session).add, [path])
            yield "List the docket", given, self._timed(self.pages.show_page, "docket")
            self._press(self.pages.page("docket"), "office.export")
            yield "Docket as a spreadsheet", given, self._export(f"{given}.xlsx")
            yield "List the log", given, self._timed(self.pages.show_page, "log")
            yield "Verify the log", given, self._timed(VerifyDialog, self.session, self.window)
            self._dialog().close()

    def reports(self) -> Iterator[Timing]:
        for size in SIZES:
            yield "Similar cases", size, self._similar_panel(size)
            for feature, suffix in (("Word report", ".docx"), ("PDF report", ".pdf")):
                export.export_report(self.session, self.window)
                yield feature, size, self._export(f"{size}-report{suffix}")
            self.window.panel("evidence")
            self.window.review_page.decision_form().choose("agree")
            yield "Record a decision", size, self._timed(self.session.decisions.record)
            assert self.session.decisions.logged

    def reading(self) -> Iterator[Timing]:
        def has_read() -> object:
            return self.session.text and not self.session.inbox.opening

        for format, files in self.inputs.to_read().items():
            self._open(next(iter(files.values())))  # loads the format's library
            for given, path in files.items():
                yield f"Read {format}", given, self._open(path, has_read)
        for given, path in self.inputs.scans().items():
            yield "Read a scan", given, self._open(path, has_read)
        stop_workers()  # or the scans' models would count in what follows
        yield "Review", "longest", self._open(self.inputs / "longest.jsonl")

    def training(self) -> Iterator[Timing]:
        self.session.close()
        self._timed(self.pages.page("library").importer.add, [self.inputs / "library.jsonl"])
        self._timed(own_model.show_dialog, self.session, self.window)
        for made, method in enumerate(Method, 1):
            cost = self._timed(self._press, self._dialog(), f"training.{method}")
            assert len(own_models()) == made
            yield method.capitalize(), f"{LIBRARY} judgments", cost

    def _open(self, path: Path, until: Callable[[], object] | None = None) -> Cost:
        self.session.close()
        return self._timed(self.session.open_paths, [path], until=until or (lambda: self.session.review))

    def _step_through(self, path: Path) -> None:
        self.session.open_paths([path])
        self._wait()
        assert len(self.session.inbox.items) == count_in(path)
        for _ in self.session.inbox.items[1:]:
            self.session.inbox.step(1)
            self._wait()

    def _type(self, case: dict) -> None:
        """What the dialog for a typed case does with its fields. Any term will do."""
        name, charges = case["defendant"] or "某", [(charge["name"], "一年") for charge in case["charges"]]
        sentence = typed_sentence(name, charges, total="一年")
        self.session.open_judgment("typed", corrected(read_case(case["facts"], None, name), [sentence]))

    def _similar_panel(self, size: str) -> Cost:
        self.window.panel("evidence")
        self._open(self.inputs.judgments()[size])
        cost = self._timed(self.window.panel, "similar")
        self.window.panel("evidence")
        return cost

    def _export(self, name: str) -> Cost:
        """Confirms the dialog that is open, and answers the file chooser."""
        path = self.inputs / name
        with patch.multiple(QFileDialog, exec=lambda _: True, selectedFiles=lambda _: [str(path)]):
            return self._timed(self._press, self._dialog(), "dialogs.export", until=path.exists)

    def _dialog(self) -> QDialog:
        [dialog] = (dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible())
        return dialog

    def _press(self, parent: QWidget, code: str) -> None:
        next(button for button in parent.findChildren(QAbstractButton) if button.text() == tr(code)).click()

    def _timed(
        self, act: Callable[..., object], *given: object, until: Callable[[], object] = _is_idle
    ) -> Cost:
        cost = step(lambda: (act(*given), self._wait(until)))
        self._wait()
        assert until() and not self.errors, self.errors
        return cost

    def _wait(self, done: Callable[[], object] = _is_idle) -> None:
        self.application.processEvents()
        while not done() and not _is_idle():
            time.sleep(0.002)
            self.application.processEvents()
        self.application.processEvents()  # the last only posted the painting
        self.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as a running loop would

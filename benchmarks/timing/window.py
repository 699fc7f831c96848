"""Steps in an open window, each until its background work is done and drawn."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import window_speed
from PySide6.QtWidgets import QApplication

from cptp_core.report.privacy import Privacy
from reviewer_app import app, operations
from reviewer_app.office import office_of
from reviewer_app.views import export
from reviewer_app.views.office.verify_dialog import VerifyDialog
from timing.clock import Cost, Timing, step
from timing.inputs import FORMATS, SIZES, Inputs


def run(inputs: Inputs) -> list[Timing]:
    os.environ["CPTP_HOME"] = str(inputs / "window-home")
    return list(_timings(inputs))


def switching(inputs: Inputs) -> dict[str, float]:
    return window_speed.switching(window_speed.longest_review(inputs / "longest.jsonl"))


def _timings(inputs: Inputs) -> Iterator[Timing]:
    application, window = QApplication([]), app.start([])
    session, errors = window.session, []
    operations.dispatcher().failed.connect(errors.append)
    session.notified.connect(lambda words, tone: tone == "error" and errors.append(words))

    def idle() -> bool:
        return not operations.dispatcher().pending

    def wait(done: Callable[[], object] = idle) -> None:
        application.processEvents()
        while not done() and not idle():
            time.sleep(0.002)
            application.processEvents()
        application.processEvents()  # the last only posted the painting

    def timed(act: Callable[..., object], *arguments: object, until: Callable[[], object] = idle) -> Cost:
        cost = step(lambda: (act(*arguments), wait(until)))
        wait()
        assert until() and not errors, errors
        return cost

    def opened(path: Path, until: Callable[[], object] = lambda: session.review) -> Cost:
        session.close()
        return timed(session.open_paths, [path], until=until)

    window.resize(1366, 700)
    timed(session.warm_up)
    for size in SIZES:
        yield "Review", size, opened(inputs.judgment(size))
        yield "Highlights", size, timed(session.choice_changed.emit)
    for format in FORMATS:
        opened(inputs.judgment("typical", format))  # loads the format's library
        for size in SIZES:
            yield f"Read {format}", size, opened(inputs.judgment(size, format), until=lambda: session.text)

    many = f"{inputs.batch} judgments"
    timed(window.pages.show_page, "library")
    for given, name in (("5 judgments", "handful.jsonl"), (many, "judgments.jsonl")):
        yield (
            "Import to the library",
            given,
            timed(window.pages.page("library").importer.add, [inputs / name]),
        )
        yield "Import to the docket", given, timed(office_of(session).add, [inputs / name])
    yield "List the docket", many, timed(window.pages.show_page, "docket")
    yield "List the log", many, timed(window.pages.show_page, "log")
    yield "Verify the log", many, timed(VerifyDialog, session, window)

    for size in SIZES:
        window.panel("evidence")
        opened(inputs.judgment(size))
        yield "Similar cases", size, timed(window.panel, "similar")
        for feature, suffix in (("Word report", ".docx"), ("PDF report", ".pdf")):
            with patch.object(export, "choose_path", return_value=inputs / f"{size}-report{suffix}"):
                cost = timed(export._save, session, window, session.review, Privacy(), suffix, size)
            yield feature, size, cost
        window.panel("evidence")
        window.review_page.decision_form().choose("agree")
        yield "Record a decision", size, timed(session.decisions.record)
        assert session.decisions.logged

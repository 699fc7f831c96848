"""Every page, panel and dialog, on the screens that courts have."""

import pytest
from library_support import stock
from log_support import make_review
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel, QScrollArea, QTabWidget
from window_support import TWO_DEFENDANTS, dialog_of, in_sight, press

from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion
from cptp_core.precedents.jobs import SAMPLES
from reviewer_app.registry import PAGES, PANELS
from reviewer_app.widgets import Clickable, Elided
from reviewer_app.words import tr

TASK_BAR, TITLE_BAR = 40, 30
COMMANDS = (
    *("correct", "type", "edit-text", "settings", "guide", "flag-meaning", "about", "window.do-export"),
    *("office.verify", "office.backups", "office.erase-old", "office.share"),
    *("training.own-model-action", "law-panels.provincial"),
)


def furnish_the_office():
    stock(**{path.name: path.read_text("utf-8") for path in SAMPLES.iterdir()})
    open_log().decide(make_review(flagged=True), Decision(Opinion.DISAGREE, 0, 0, reason="偏重"))


def tour(window, settle):
    """Shows each screen in turn, and yields its name and its window."""

    def shown(name):
        settle()
        if not in_sight(window, QDialog):
            yield name, window
            return
        dialog = dialog_of(window)
        yield name, dialog
        for tabs in in_sight(dialog, QTabWidget):
            for index in range(1, tabs.count()):
                tabs.setCurrentIndex(index)
                settle()
                yield f"{name} {index}", dialog
        dialog.reject()

    yield from shown("sentences")
    window.review_page.decision_form().choose("disagree")
    yield from shown("decision")
    for command in COMMANDS:
        window.menus.commands[command].trigger()
        yield from shown(command)
    for panel in PANELS:
        window.panel(panel.name)
        yield from shown(panel.name)
    press(window.panel("evidence"), tr("desk.seen-link"))
    yield from shown("seen")
    similar = window.panel("similar")
    settle()
    in_sight(similar.results, Clickable)[-1].clicked.emit()
    yield from shown("side by side")
    press(similar, tr("library.make-report"))
    yield from shown("search report")
    for page in PAGES[1:]:
        window.pages.show_page(page.name)
        yield from shown(page.name)
    window.pages.show_page("log")
    for command in ("close", "erase", "export"):
        settle()
        press(window, tr(f"office.{command}"))
        yield from shown(command)
    window.session.close()
    yield from shown("welcome")


def faults(top):
    """What is cut off, or needs scrolling sideways."""
    least = top.layout().minimumSize()
    if least.boundedTo(top.size()) != least:
        yield f"needs {least.toTuple()}"
    for area in in_sight(top, QScrollArea):
        if area.widget() and area.widget().width() > area.viewport().width():
            yield f"{area.widget().width()} wide in {area.viewport().width()}"
    for part in (*in_sight(top, QAbstractButton), *in_sight(top, QLabel)):
        unbending = not (isinstance(part, Elided) or part.property("wordWrap") or part.property("icon"))
        if unbending and part.text() and part.width() < part.minimumSizeHint().width():
            yield f"{part.text()} is cut"


@pytest.mark.parametrize(
    ("language", "scale"), [("zh", 1), ("zh", 2), ("en", 1), ("en", 1.25), ("en", 1.5), ("en", 2)]
)
def test_everything_fits_1366_by_768(launch, settle, monkeypatch, language, scale):
    room = QSize(1366, 768) / scale - QSize(0, TASK_BAR)
    monkeypatch.setattr(QScreen, "availableSize", lambda _: room)
    furnish_the_office()
    window = launch(TWO_DEFENDANTS, language=language)
    inside = room - QSize(0, TITLE_BAR)
    window.resize(inside)
    found = {}
    for name, top in tour(window, settle):
        assert top.size().boundedTo(inside) == top.size(), name
        found[name] = list(faults(top))
    assert len(found) > 35 and not {name: each for name, each in found.items() if each}
    assert not window.pages.banner.isVisible()

import threading

from own_model_support import fill_library
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from window_support import TWO_CHARGES, dialog_of, press, words_in

from cptp_core.settings import load_settings
from reviewer_app.views import own_model
from reviewer_app.views.own_model import show_dialog
from reviewer_app.words import tr


def test_a_reviewer_recalibrates_switches_and_goes_back(launch, settle):
    window = launch(TWO_CHARGES, language="en")
    shipped = window.session.review.model_version
    show_dialog(window.session, window)
    dialog = dialog_of(window)

    def do(words):
        press(dialog, words)
        settle()

    do("Recalibrate")
    assert "Import more judgments" in words_in(dialog)
    fill_library(430)
    do("Recalibrate")
    assert "charges held out" in words_in(dialog) and load_settings().model == ""
    do("Use this model")
    assert window.session.review.model_version != shipped
    do("Go back to it")
    assert window.session.review.model_version == shipped


def test_escape_does_not_throw_away_a_model_that_is_being_made(window, settle, monkeypatch):
    stopped = threading.Event()
    monkeypatch.setattr(own_model, "make_own_model", lambda *_: [stopped.wait(60)])
    show_dialog(window.session, window)
    dialog = dialog_of(window)
    press(dialog, tr("training.recalibrate"))
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.isVisible() and "请先点“停止”" in words_in(dialog)
    press(dialog, "停止")
    stopped.set()
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible()

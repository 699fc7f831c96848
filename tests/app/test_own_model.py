from own_model_support import fill_library
from window_support import TWO_CHARGES, dialog_of, press, words_in

from cptp_core.settings import load_settings
from reviewer_app.views.own_model import show_dialog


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

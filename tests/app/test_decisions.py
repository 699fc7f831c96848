import subprocess
import sys

from log_support import make_review, sentence_review
from PySide6.QtWidgets import QCheckBox
from window_support import TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, in_sight, press, words_in

from cptp_core.errors import CptpError
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.log.log import Log, open_log
from cptp_core.log.model import Decision, Opinion, Receipt
from cptp_core.messages import message
from cptp_core.settings import Settings
from reviewer_app.views.interval import IntervalPicture


def begin_note(window, reason, term=""):
    form = window.review_page.decision_form()
    press(form, "不同意")
    fill(form.term, term)
    fill(form.reason, reason)
    return form


def agree(window, settle):
    press(window.review_page, "同意")
    press(window.review_page, "记录意见")
    settle()


def test_from_a_file_to_the_disagreement_in_the_log_after_a_restart(launch, settle):
    window = launch(TWO_CHARGES, reviewer="复核甲")
    shown = window.session.review
    begin_note(window, "数额刚达较大，<b>已追回</b>", "8个月")
    press(window, "记录意见")
    settle()
    assert "已记入日志：周某甲 · 盗窃罪，不同意" in words_in(window.pages.banner)

    window = launch()
    [logged] = open_log().decisions()
    term = Term(Penalty.IMPRISONMENT, Duration(8))
    assert logged.decision == Decision(Opinion.DISAGREE, 0, 0, term, reason="数额刚达较大，<b>已追回</b>")
    assert logged.author == "复核甲"
    assert "尚未记录" not in words_in(window)

    press(window, "日志")
    settle()
    page = window.pages.page("log")
    page.table.selectRow(0)
    settle()
    assert "不同意" in words_in(page) and "<b>已追回</b>" in words_in(page)
    press(page, "打开")
    settle()
    assert window.session.review == shown
    for words in ("已记录：不同意", "认为应判：有期徒刑八个月", "<b>已追回</b>", "重新评查"):
        assert words in words_in(window.review_page)


def test_recording_moves_on_to_the_next_undecided_charge(launch, settle):
    window = launch(TWO_DEFENDANTS)
    window.session.choose(0, 0)
    agree(window, settle)
    assert window.review_page.decision_form().point.currentText() == "陶某乙 · 诈骗罪"
    agree(window, settle)
    assert [(each.defendant, each.decision.opinion) for each in open_log().decisions()] == [
        ("冯某甲", Opinion.AGREE),
        ("陶某乙", Opinion.AGREE),
    ]


def test_one_decision_can_cover_the_whole_judgment(launch, settle):
    window = launch(TWO_DEFENDANTS)
    point = window.review_page.decision_form().point
    point.activated.emit(point.findText("全案"))
    agree(window, settle)
    assert open_log().decisions()[0].decision.sentence is None
    assert words_in(window.review_page).count("已记录：同意") == 2


def test_what_is_missing_or_not_understood_is_named_and_nothing_is_recorded(launch, settle):
    window = launch(TWO_CHARGES)
    form = begin_note(window, "")
    press(form, "记录意见")
    assert "请填写理由" in words_in(form)
    begin_note(window, "过重", "三四年")
    press(form, "记录意见")
    assert "无法识别刑罚“三四年”" in words_in(form)
    settle()
    assert open_log().decisions() == []


def test_a_begun_note_stays_with_its_charge(launch):
    window = launch(TWO_CHARGES)
    form = begin_note(window, "盗窃一节过重")
    window.session.choose(0, 1)
    assert (form.point.currentText(), form.reason.toPlainText()) == ("周某甲 · 盗窃罪", "盗窃一节过重")


def test_a_note_survives_bad_input_other_documents_and_another_language(launch, settle, tmp_path):
    window = launch(TWO_CHARGES)
    begin_note(window, "写到一半")
    (tmp_path / "empty.txt").touch()
    for path in (tmp_path / "empty.txt", TWO_DEFENDANTS):
        window.session.open_paths([path])
        settle()
    assert window.review_page.decision_form().reason.toPlainText() == ""
    window.session.open_paths([TWO_CHARGES])
    settle()
    window.session.change_settings(Settings(language="en"))
    settle()
    assert window.review_page.decision_form().reason.toPlainText() == "写到一半"


def test_a_note_on_pasted_text_survives_a_crash(launch, settle):
    crash = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from reviewer_app import app, launch, operations
from reviewer_app.decisions import Draft

application = QApplication([])
window = app.start([])
session = window.session
session.open_text("pasted", min(launch.SAMPLES.iterdir()).read_text("utf-8"))

def go_on():
    if operations.dispatcher().pending:
        return
    if session.decisions.draft.has_words:
        os._exit(9)
    session.decisions.edit(Draft(opinion="refer", reason="half written"))

timer = QTimer(interval=1200, timeout=go_on)
timer.start()
application.exec()
"""
    assert subprocess.run([sys.executable, "-c", crash], timeout=180).returncode == 9
    window = launch()
    press(window, "pasted")
    settle()
    assert window.review_page.decision_form().reason.toPlainText() == "half written"
    assert window.session.text == TWO_CHARGES.read_text("utf-8")


def test_a_note_is_kept_when_the_log_refuses_it(launch, settle, monkeypatch):
    def refuse(*_):
        raise CptpError("log.altered-review")

    monkeypatch.setattr(Log, "decide", refuse)
    window = launch(TWO_CHARGES)
    form = begin_note(window, "过重")
    press(form, "记录意见")
    settle()
    assert "不一致" in words_in(window.pages.banner)
    assert form.reason.isEnabled() and form.reason.toPlainText() == "过重"


def test_the_estimate_is_hidden_until_every_charge_has_the_reviewers_own_view(launch, settle):
    window = launch(TWO_CHARGES, hide_estimate=True)

    def given_away():
        signs = [in_sight(window, IntervalPicture), window.review_page.document.legend.isVisible()]
        for name in ("evidence", "what-if"):
            window.panel(name)
            signs += [
                in_sight(window, IntervalPicture),
                "偏重" in words_in(window),
                "最看重" in words_in(window),
            ]
        return any(signs) or window.menus.commands["window.do-export"].isEnabled()

    assert not given_away()
    agree(window, settle)
    assert not given_away()
    agree(window, settle)
    assert given_away()
    assert [each.decision.blind for each in open_log().decisions()] == [True, True]
    assert not launch(TWO_CHARGES).session.hidden


def test_a_colleagues_decision_does_not_lift_the_hiding(window, settle):
    review = make_review(flagged=True)
    open_log(Settings(reviewer="同事")).decide(review, Decision(Opinion.DISAGREE, reason="比估计重得多"))
    window.session.change_settings(Settings(reviewer="本人", hide_estimate=True))
    window.session.open_review(review)
    settle()
    assert window.session.hidden and "比估计重得多" not in words_in(window)


def test_a_view_given_after_seeing_the_estimate_is_not_logged_as_blind(launch, settle):
    window = launch(TWO_CHARGES)
    window.menus.commands["settings"].trigger()
    dialog = dialog_of(window)
    [box] = in_sight(dialog, QCheckBox)
    box.setChecked(True)
    press(dialog, "确定")
    agree(window, settle)
    assert window.session.settings.hide_estimate and not open_log().decisions()[0].decision.blind


def test_a_decision_that_waits_for_the_server_counts_as_made(launch, settle, monkeypatch):
    delayed = message("log.delayed", cause="")
    monkeypatch.setattr(Log, "decide", lambda *_: Receipt("1", delayed))
    window = launch(hide_estimate=True)
    window.session.open_review(make_review())
    settle()
    agree(window, settle)
    assert "连接恢复后" in words_in(window.pages.banner) and not window.session.hidden


def test_a_decision_is_not_shown_on_a_charge_that_took_its_place(window, settle):
    open_log().decide(make_review(), Decision(Opinion.AGREE, 0, 0))
    window.session.open_review(make_review(0, sentence_review(charge="诈骗罪")))
    settle()
    assert "已记录：同意" not in words_in(window) and "甄虚构 · 盗窃罪" in words_in(window)

"""The docket, the log and the overview, used as a reviewer uses them."""

import csv
from dataclasses import replace

import pytest
from log_support import make_review
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit
from sqlalchemy import text
from store_support import server, tampering  # noqa: F401
from window_support import TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, in_sight, press, words_in

from cptp_core.docket import queue
from cptp_core.log.erasure import erase
from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion, Outcome, Status
from cptp_core.log.verify import verify
from reviewer_app.launch import SAMPLES
from reviewer_app.office import office_of
from reviewer_app.views import export
from reviewer_app.views.office.plots import Columns, Share
from reviewer_app.words import tr


@pytest.fixture
def log():
    """Three cases: one in line, one flagged and one unlawful."""
    log = open_log()
    for n, options in enumerate([{}, {"flagged": True}, {"severity": "error", "charge": "诈骗罪"}]):
        log.save(make_review(n, **options))
    return log


@pytest.fixture
def show(settle):
    def show_page(window, name):
        window.pages.show_page(name)
        settle()
        return window.pages.page(name)

    return show_page


def names(page):
    return [line.name for line in page.table.cases.listing.lines]


def cells(page, row):
    return " ".join(page.table.cases.index(row, column).data() for column in range(6))


def test_a_dropped_folder_is_reviewed_and_what_failed_can_be_opened(window, show, settle):
    page = show(window, "docket")
    assert "拖到这里" in words_in(page)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(SAMPLES)])
    action, button = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton
    page.dropEvent(QDropEvent(QPointF(), action, data, button, Qt.KeyboardModifier.NoModifier))
    settle()
    assert "已评查 3 件" in words_in(page) and len(names(page)) == 4
    page.select(page.shelf.failures[0])
    assert "起诉书" in words_in(page.details)
    press(page.details, "打开")
    settle()
    assert window.session.id == page.shelf.failures[0].name and window.session.text


def test_an_import_resumes_after_a_restart_unless_it_was_cancelled(launch, show, settle, qtbot):
    office = office_of(launch().session)
    with qtbot.waitSignal(office.progressed, timeout=60_000):
        office.add([SAMPLES])
    office.cancel()
    settle()
    assert queue.queued() == [] and not office.importing
    queue.enqueue([TWO_CHARGES])
    window = launch()
    office_of(window.session).start()
    assert TWO_CHARGES.name in names(show(window, "docket"))


def test_the_docket_is_searched_filtered_and_sorted(log, window, show, settle):
    page = show(window, "docket")
    assert names(page) == ["case-2.txt", "case-1.txt", "case-0.txt"]
    assert "违法 1" in cells(page, 0) and "偏离 1" in cells(page, 1)

    def after(change, *arguments):
        change(*arguments)
        settle()
        return [int(name[5]) for name in names(page)]

    assert after(page.table.horizontalHeader().setSortIndicator, 1, Qt.SortOrder.AscendingOrder) == [0, 1, 2]
    assert after(fill, page.search, "盗窃 (2024)") == [0, 1]
    assert after(page.trouble.setCurrentText, "量刑偏离") == [1]
    assert after(fill, page.search, "<b>") == [] and "没有符合条件" in words_in(page)


def test_cases_are_decided_one_after_another_from_the_keyboard(log, window, show, settle, qtbot):
    page = show(window, "docket")
    with qtbot.waitActive(window):
        window.activateWindow()

    def keys(*pressed):
        for key in pressed:
            QTest.keySequence(window.focusWidget() or window, key)
            settle()

    keys("Return", "Ctrl+1", "Ctrl+S", "F4", "Ctrl+1", "Ctrl+S", "F4")
    assert window.session.id == "case-0.txt"
    keys("Shift+F4", "Alt+2", "Ctrl+F")
    assert [case.status for case in log.cases()] == [Status.PENDING, Status.AGREED, Status.AGREED]
    assert names(page) == ["case-0.txt"] and window.focusWidget() is page.search


def test_a_hidden_estimate_shows_in_no_line_or_order(log, launch, show, settle):
    window = launch(hide_estimate=True)
    page = show(window, "docket")
    assert names(page) == ["case-2.txt", "case-0.txt", "case-1.txt"]
    page.table.selectRow(2)
    settle()
    assert not any(word in cells(page, 2) + words_in(page.details) for word in ("偏", "0.2", "一年"))
    page.open_chosen()
    settle()
    assert window.session.hidden


def test_the_log_reopens_a_review_and_takes_it_to_its_outcome(log, launch, show, settle, qtbot):
    shown = make_review(1, flagged=True)
    log.decide(shown, Decision(Opinion.DISAGREE, 0, 0, reason="<b>偏重</b>"))
    log.save(replace(shown, model_version="model-2"))
    window = launch()
    page = show(window, "log")
    assert "异议待答复" in cells(page, 0) and "<b>偏重</b>" in words_in(page.details)
    press(page.details, "答复")
    fill(dialog_of(window).words, "已合议")
    press(dialog_of(window), "取消")
    settle()
    press(page.details, "答复")
    settle()
    with qtbot.waitActive(dialog := dialog_of(window)):
        dialog.activateWindow()
    QTest.keyClick(dialog.words, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: not in_sight(window, QDialog))
    settle()
    assert "异议已答复" in cells(page, 0) and "已合议" in words_in(page.details)
    press(page.details, "办结")
    press(dialog := dialog_of(window), "办结")
    assert "请选择处理结果" in words_in(dialog)
    dialog.outcome.setCurrentText("已调整量刑")
    press(dialog, "办结")
    settle()
    assert log.decisions()[0].outcome is Outcome.CHANGED
    press(page.details, "查看当时的评查")
    settle()
    assert window.session.review == shown


def test_the_log_is_backed_up_verified_and_restored(log, window, show, settle):
    page = show(window, "log")

    def use(*buttons):
        for words in buttons:
            press([page, *in_sight(window, QDialog)][-1], words)
            settle()

    use("备份与恢复…", "立即备份", "关闭")
    log.save(make_review(3))
    with tampering(log) as connection:
        connection.execute(text("UPDATE entries SET author = '他人' WHERE sequence = 1"))
    use("校验日志…")
    assert "发现 1 处问题" in words_in(dialog_of(window))
    use("关闭", "备份与恢复…", "恢复", "恢复")
    assert len(names(page)) == 3
    use("校验日志…")
    assert "日志完好" in words_in(dialog_of(window))
    use("复制校验码")
    assert QGuiApplication.clipboard().text() == verify(open_log().store).seal


def test_after_a_refusal_the_reviewer_types_on_in_a_dialog_that_does_not_grow(window, settle, qtbot):
    window.menus.commands["office.verify"].trigger()
    settle()
    dialog, heights = dialog_of(window), set()
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    dialog.seal.setFocus()
    for _ in range(3):
        QTest.keyClicks(dialog.focusWidget(), "x\r")
        settle()
        heights.add(dialog.height())
    assert dialog.objection.isVisible() and dialog.seal.text() == "xxx" and len(heights) == 1


def test_probation_stands_with_the_sentence_and_not_under_the_estimate(launch, show):
    window = launch(TWO_DEFENDANTS)
    open_log().save(window.session.review)
    assert "有期徒刑一年六个月，缓刑一年" in words_in(show(window, "log").details)


def test_an_erased_decision_on_one_defendant_is_not_shown_as_one_on_the_whole_judgment(window, show):
    log = open_log()
    log.decide(make_review(), Decision(Opinion.AGREE, 0, None))
    erase(log, [log.cases()[0].key], "")
    assert "（姓名已清除）" in words_in(show(window, "log").details)


def test_a_docket_with_nothing_waiting_says_so(window, show, settle):
    open_log().decide(make_review(), Decision(Opinion.AGREE, 0, 0))
    page = show(window, "docket")
    assert "所有案件均已评查" in words_in(page)
    fill(page.search, "无此案")
    settle()
    assert "没有符合条件的案件" in words_in(page)


def test_erasing_needs_confirmation_and_closes_the_case(log, window, show, settle):
    page = show(window, "log")
    page.open_chosen()
    settle()
    show(window, "log")
    press(page, "到期清除…")
    fill(dialog_of(window).findChild(QLineEdit), "2025年1月1日")
    press(dialog_of(window), "查找")
    settle()
    press(dialog := dialog_of(window), "清除")
    assert "请先勾选" in words_in(dialog) and not any(case.erased for case in log.cases())
    dialog.sure.setChecked(True)
    press(dialog, "清除")
    settle()
    assert names(page) == [""] * 3 and "清除了本案文书" in words_in(page.details) and not window.session.text


def test_what_is_listed_is_exported(log, window, show, settle, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "choose_path", lambda *arguments: tmp_path / "docket.csv")
    page = show(window, "docket")
    fill(page.search, "盗窃")
    settle()
    press(page, "导出…")
    press(dialog_of(window), tr("dialogs.export"))
    settle()
    assert len(list(csv.reader((tmp_path / "docket.csv").read_text("utf-8-sig").splitlines()))) == 1 + 2


def test_the_overview_plots_rates_and_names_no_court_or_person(log, window, show, settle):
    log.decide(make_review(1, flagged=True), Decision(Opinion.DISAGREE))
    page = show(window, "overview")
    page.month_of.setCurrentIndex(1)
    settle()
    shares = [plot.months for plot in in_sight(page, Columns)]
    assert shares == [{"2024-03": share} for share in (Share(1, 3), Share(0, 1), Share(1, 1))]
    assert "诈骗罪" in words_in(page) and "虚构" not in words_in(page) and not page.grab().isNull()


def test_the_window_moves_onto_a_shared_log(server, log, window, show, settle):  # noqa: F811
    page = show(window, "log")
    press(page, "共享日志…")
    dialog = dialog_of(window)
    for address in ("无效", server.url()):
        fill(dialog.address, address)
        press(dialog, "连接")
        settle()
        assert ("应形如" in words_in(dialog)) == (address == "无效")
    assert names(page) == [] and "当前使用共享日志" in words_in(page)
    press(dialog, "将本机日志复制过去")
    settle()
    assert len(names(page)) == 3 and open_log().store.is_server

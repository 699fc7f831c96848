import threading

import docx
import pytest
from library_support import in_this_process, judgment, rows_file, stock
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLineEdit, QToolButton
from window_support import TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, in_sight, press, words_in

from cptp_core.docket import parallel
from cptp_core.precedents.jobs import SAMPLES
from cptp_core.precedents.library import open_library
from reviewer_app.views.library import report_dialog
from reviewer_app.views.library.plot import TermPlot
from reviewer_app.views.library.side_by_side import show_side_by_side
from reviewer_app.views.text_view import TextView
from reviewer_app.widgets import Clickable


@pytest.fixture
def samples():
    return stock(**{path.name: path.read_text("utf-8") for path in SAMPLES.iterdir()})


@pytest.fixture
def similar(samples, launch, settle):
    """The panel, on the theft of the first sample."""
    window = launch(TWO_CHARGES)
    window.session.choose(0, 0)
    panel = window.panel("similar")
    settle()
    return panel


def library_page(window, settle):
    window.session.page_wanted.emit("library")
    settle()
    return window.pages.page("library")


def test_an_empty_library_explains_itself_and_offers_the_samples(launch, settle):
    window = launch(TWO_CHARGES)
    panel = window.panel("similar")
    settle()
    press(panel, "前往案例库")
    settle()
    page = window.pages.page("library")
    assert "请导入本院" in words_in(page)
    press(page, "导入虚构示例")
    settle()
    assert page.table.topLevelItemCount() == len(list(SAMPLES.iterdir()))
    window.session.page_wanted.emit("review")
    settle()
    assert panel.findings.cases


def test_a_cancelled_import_can_be_resumed_after_a_restart(launch, settle, qtbot, tmp_path, monkeypatch):
    cancelled = threading.Event()

    def slow_after_fifty(task, items):
        for count, result in enumerate(in_this_process(task, items)):
            assert count != 50 or cancelled.wait(120)
            yield result

    monkeypatch.setattr(parallel, "map_documents", slow_after_fifty)
    page = library_page(launch(), settle)
    page.importer.add([rows_file(tmp_path / "cases.jsonl", **{str(n): judgment(n) for n in range(1, 106)})])
    qtbot.waitUntil(lambda: "已导入 50" in words_in(page), timeout=120_000)
    qtbot.waitUntil(lambda: "案例库为空" not in words_in(page))
    press(page, "取消")
    cancelled.set()
    settle()
    assert 50 <= open_library().size() < 105

    page = library_page(launch(), settle)
    press(page, "继续导入")
    settle()
    assert "共 105 件" in words_in(page) and "继续导入" not in words_in(page)


def test_a_case_is_found_read_and_removed(samples, window, settle):
    page, size = library_page(window, settle), samples.size()
    page.form.search_for("电缆线")
    settle()
    assert [span.of(page.text.text) for span in page.text.outlined] == ["电缆线"]
    page.table.itemActivated.emit(page.table.currentItem(), 0)
    settle()
    assert dialog_of(window).findChild(TextView).text == page.text.text
    dialog_of(window).reject()
    press(page, "移除")
    press(dialog_of(window), "移除")
    settle()
    assert (page.table.topLevelItemCount(), samples.size()) == (0, size - 1)


def test_a_catchphrase_leads_to_its_place_and_to_a_search(similar, settle, qtbot):
    with qtbot.waitSignal(similar.session.pointed) as pointed:
        next(chip for chip in in_sight(similar, Clickable) if words_in(chip).strip() == "自首").clicked.emit()
    assert [span.of(similar.session.text) for span in pointed.args[0]] == ["自首"]
    next(button for button in in_sight(similar, QToolButton) if "自首" in button.toolTip()).click()
    settle()
    assert [found.match.entry.defendant for found in similar.findings.cases] == ["戚某"]
    assert "不作统计" in words_in(similar)


def test_the_search_follows_the_chosen_charge(similar, settle):
    similar.session.choose(0, 1)
    settle()
    assert {found.match.entry.charge for found in similar.findings.cases} == {"故意伤害罪"}


def test_a_point_opens_its_case_beside_this_one(similar, settle):
    [plot] = in_sight(similar, TermPlot)
    assert plot.dots[-1].x() < plot.place(30)
    QTest.mouseClick(plot.dots[0], Qt.MouseButton.LeftButton)
    settle()
    ours, theirs = sorted(in_sight(dialog_of(similar.window()), TextView), key=lambda v: v.parent().x())
    assert ours.text == similar.session.text and "判处拘役五个月" in theirs.text


def test_side_by_side_this_cases_probation_is_shown_too(samples, launch, settle):
    window = launch(TWO_DEFENDANTS)
    panel = window.panel("similar")
    settle()
    assert window.session.sentence.sentence.probation
    show_side_by_side(window, window.session, panel.findings.cases[0], "")
    assert "有期徒刑一年六个月，缓刑一年" in words_in(dialog_of(window))


def test_a_filter_that_makes_no_sense_says_so(similar):
    fill(similar.form.since, "去年")
    similar.form.apply()
    assert "“去年”不是日期" in words_in(similar)


def test_the_sentences_stay_hidden_with_the_estimate(samples, launch, settle):
    panel = launch(TWO_CHARGES, hide_estimate=True).panel("similar")
    settle()
    assert panel.findings.cases and "个月" not in words_in(panel) and not in_sight(panel, TermPlot)
    panel.session.reveal()
    settle()
    assert "中位数" in words_in(panel)


def test_a_report_with_no_case_ticked_says_how_to_tick_them(similar):
    press(similar, "生成检索报告…")
    assert f"{len(similar.findings.cases)} 件案例均未勾选" in words_in(dialog_of(similar.window()))


def test_picked_cases_make_the_report(similar, settle, tmp_path, monkeypatch):
    path = tmp_path / "report.docx"
    monkeypatch.setattr(report_dialog, "choose_path", lambda *_: path)
    in_sight(similar.results, QCheckBox)[1].click()
    press(similar, "生成检索报告…")
    dialog = dialog_of(similar.window())
    press(dialog, "导出…")
    assert "请填写检索人" in words_in(dialog)
    fill(in_sight(dialog, QLineEdit)[0], "检索法官")
    press(dialog, "导出…")
    settle()
    words = "".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    assert [found.match.case.number in words for found in similar.findings.cases[:3]] == [False, True, False]

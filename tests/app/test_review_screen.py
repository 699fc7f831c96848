import re
from dataclasses import replace

import docx
import pytest
from log_support import make_review, sentence_review
from PySide6.QtWidgets import QCheckBox, QWidget
from window_support import APPEAL, TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, in_sight, press, words_in

from cptp_core.checker.estimate import Estimate
from cptp_core.judgment.facts import Factor, Measure
from cptp_core.log.log import open_log
from cptp_core.messages import message
from cptp_core.review.model import Comparison, Standing
from cptp_core.text.span import Span
from reviewer_app import theme
from reviewer_app.views import export
from reviewer_app.views.interval import IntervalPicture
from reviewer_app.views.text_view import TextView
from reviewer_app.words import say_months


def outlined(window):
    return [span.of(window.session.text) for span in window.review_page.document.view.outlined]


def test_each_charge_and_the_total_stand_beside_their_estimates(launch):
    window = launch(TWO_CHARGES)
    reviewed = window.session.sentence
    comparisons = [*(charge.comparison for charge in reviewed.charges), reviewed.total]
    cards = window.review_page.sentences.widget().cards
    for card, term, comparison in zip(cards, ("二年六个月", "九个月", "三年"), comparisons, strict=True):
        lines = words_in(card).splitlines()
        assert {f"有期徒刑{term}", say_months(comparison.estimate.months), f"S {comparison.s:.1f}"} <= set(
            lines
        )
        assert in_sight(card, IntervalPicture)
    assert "▲ 偏重" in words_in(cards[0]) and "✓ 与估计相近" in words_in(cards[1])


def test_a_sentence_far_from_the_estimate_but_inside_its_interval_gets_no_tick(window, settle):
    plain = sentence_review()
    far = Comparison(Estimate(12, 6, 60), 0.0, Standing.IN_LINE)
    window.session.open_review(
        make_review(0, replace(plain, charges=(replace(plain.charges[0], comparison=far),)))
    )
    settle()
    assert "在区间内" in words_in(window) and "相近" not in words_in(window)
    assert "本来就很分散" in words_in(window)


def test_the_painting_follows_the_charge_the_layer_and_the_strength(launch):
    window = launch(TWO_CHARGES)
    pane = window.review_page.document
    pictures = []
    for change in (
        lambda: None,
        lambda: press(window.review_page.sentences, "故意伤害罪"),
        lambda: (pane.legend.layer.setCurrentIndex(1), pane.legend.layer.activated.emit(1)),
        lambda: pane.legend.strength.setValue(0),
    ):
        change()
        pane.view.verticalScrollBar().setValue(300)
        picture = pane.view.grab().toImage()
        assert picture not in pictures
        pictures.append(picture)


def test_the_evidence_points_at_its_words_and_shows_what_the_checker_read(launch):
    window = launch(TWO_CHARGES)
    panel, charge = window.panel("evidence"), window.session.charge
    strongest = charge.painting.passages[0][0].of(window.session.text)
    press(panel, strongest)
    assert outlined(window) == [strongest]
    press(panel, "3,200元")
    assert "3200元" in outlined(window)[0]
    press(panel, "查看模型实际读到的全部文字…")
    assert dialog_of(window).findChild(TextView).text == charge.seen != ""


def test_switching_charge_makes_no_widget_anew_and_leaves_nothing_of_the_last(launch, settle):
    window = launch(TWO_CHARGES)
    panel, cards = window.panel("evidence"), window.review_page.sentences.widget().cards
    theft = words_in(panel)
    window.session.step(1)
    settle()
    assert "轻伤" in words_in(panel) and "3,200元" not in words_in(panel)
    edges = [card.grab().toImage().pixelColor(1, 30).name() == theme.colors().accent for card in cards]
    assert edges == [False, True, False]
    widgets = set(window.findChildren(QWidget))
    window.session.step(1)
    settle()
    assert words_in(panel) == theft and set(window.findChildren(QWidget)) == widgets


def test_the_opened_decision_form_leaves_its_card_in_sight(launch, settle):
    window = launch(TWO_DEFENDANTS)
    window.session.choose(1, 0)
    window.review_page.decision_form().choose("disagree")
    settle()
    card = window.review_page.sentences.widget().cards[-1]
    assert card.visibleRegion().boundingRect() == card.rect()


def test_a_flag_is_explained_with_the_models_own_rates(launch, settle):
    from cptp_core.review.reviewer import flag_meaning

    window = launch(TWO_CHARGES)
    press(window, "提示的含义")
    settle()
    assert flag_meaning().render("zh") in words_in(dialog_of(window))


def test_what_if_is_marked_hypothetical_and_leaves_the_review_alone(launch, settle, qtbot):
    window = launch(TWO_CHARGES)
    review, panel = window.session.review, window.panel("what-if")
    assert "假设" not in words_in(panel).splitlines()
    fill(panel.editor.amounts[Measure.MONEY], "50万")
    panel.editor.factors[Factor.RECIDIVISM].setChecked(True)
    qtbot.waitUntil(lambda: "→" in words_in(panel), timeout=30_000)
    assert "假设" in words_in(panel).splitlines() and "500,000元" in words_in(panel)
    assert window.session.review is review and open_log().cases() == []
    fill(panel.editor.amounts[Measure.MONEY], "很多")
    qtbot.waitUntil(lambda: "“很多”" in words_in(panel))
    assert "→" not in words_in(panel)
    press(panel, "还原")
    assert "按本案事实" in words_in(panel)


def test_the_reading_tells_a_rejected_claim_from_a_finding(launch):
    window = launch(TWO_CHARGES)
    panel = window.panel("reading")
    assert "（2019）示0101刑初128号" in words_in(panel)
    assert words_in(panel).count("自首") == 1  # not also as a claim left unanswered
    press(panel, "不予认定\n自首")
    assert any("自首" in words for words in outlined(window))


def test_an_appeal_shows_both_instances_and_who_appealed(launch):
    shown = words_in(launch(APPEAL).review_page.sentences)
    assert re.search("一审\n有期徒刑七年六个月，罚金.+元\n二审\n有期徒刑七年\n", shown)
    assert "韩某丙上诉" in shown


@pytest.mark.parametrize("panel", ["guidelines", "what-if"])
def test_a_panel_says_whose_charge_it_shows(launch, panel):
    window = launch(TWO_DEFENDANTS)
    for place in (0, 1):
        window.session.choose(place, 0)
        assert window.session.sentence.sentence.defendant in words_in(window.panel(panel))


@pytest.mark.parametrize("width", [900, 1366])
def test_every_english_tab_is_in_sight(launch, settle, width):
    window = launch(TWO_CHARGES, language="en")
    window.resize(width, 600)
    settle()
    tabs = window.review_page.tabs
    assert window.width() == width and tabs.tabBar().tabRect(tabs.count() - 1).right() < tabs.width()


def test_a_breach_of_the_law_is_shown_above_the_estimate(launch):
    shown = words_in(launch(TWO_DEFENDANTS).review_page.sentences)
    assert "有期徒刑一年六个月，缓刑一年" in shown
    assert shown.index("陶某乙") < shown.index("✕ 不符合法律规定")


def test_cautions_the_probation_note_and_unread_words_are_shown(window, settle):
    plain = sentence_review()
    reviewed = replace(
        plain,
        sentence=replace(plain.sentence, unread=(Span(3, 6),)),
        charges=(replace(plain.charges[0], cautions=(message("checker.unfamiliar"),)),),
        probation_note=message("review.refusal-rare", percent=97),
    )
    window.session.open_review(make_review(0, reviewed))
    settle()
    assert "模型未见过" in words_in(window) and "很少不适用缓刑" in words_in(window)
    press(window, "未能读懂：“甄虚构”")
    assert outlined(window) == ["甄虚构"]


@pytest.mark.parametrize("masked", [False, True])
def test_the_report_is_exported(launch, settle, monkeypatch, tmp_path, masked):
    monkeypatch.setattr(export, "choose_path", lambda *_: tmp_path / "report.docx")
    window = launch()
    window.session.open_text("named", TWO_CHARGES.read_text("utf-8").replace("周某甲", "甄虚构"))
    settle()
    window.menus.commands["window.do-export"].trigger()
    in_sight(dialog_of(window), QCheckBox)[0].setChecked(masked)
    press(dialog_of(window), "导出…")
    settle()
    written = "".join(docx.Document(tmp_path / "report.docx").element.itertext())
    assert "盗窃罪" in written and ("甄虚构" in written) != masked
    assert "report.docx" in words_in(window.pages.banner)

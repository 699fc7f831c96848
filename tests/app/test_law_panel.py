from dataclasses import replace

from log_support import make_review, sentence_review
from window_support import TWO_CHARGES, press, words_in

from cptp_core.law.findings import LawReport, Severity
from cptp_core.messages import message


def test_an_unlawful_term_is_shown_with_its_article_and_points_at_its_words(window, settle, qtbot):
    text = TWO_CHARGES.read_text("utf-8").replace("判处有期徒刑九个月", "判处有期徒刑十六年")
    window.session.open_text("改", text)
    settle()
    panel = window.panel("law")
    finding = window.session.sentence.law.findings[0]
    shown = words_in(panel)
    assert all(words in shown for words in ("不符合法律规定", finding.message.render("zh"), finding.citation))
    with qtbot.waitSignal(window.session.pointed) as pointed:
        press(panel, finding.message.render("zh"))
    assert "有期徒刑十六年" in [span.of(text) for span in pointed.args[0]]


def test_checks_that_could_not_run_and_the_newest_laws_date(launch, settle):
    window = launch(language="en", hide_estimate=True)
    reason = message("guidelines.no-band", charge="<b>某罪</b>")
    window.session.open_review(make_review(0, replace(sentence_review(), law=LawReport(not_run=(reason,)))))
    settle()
    shown = words_in(window.panel("law"))
    assert "The checks that could run found nothing" in shown
    assert "Checks that could not run: 1" in shown
    assert reason.render("en") in shown
    assert "2024-03-01" in shown


def test_another_defendants_findings_are_one_click_away(window, settle):
    window.session.open_review(
        make_review(0, sentence_review("甄虚构"), sentence_review("贾虚构", severity=Severity.WARNING))
    )
    settle()
    panel = window.panel("law")
    assert "请核对" not in words_in(panel)
    press(panel, "贾虚构另有1项")
    settle()
    assert "请核对" in words_in(panel)

from datetime import date

import pytest
from PySide6.QtWidgets import QPlainTextEdit
from window_support import APPEAL, INDICTMENT, TWO_CHARGES, TWO_DEFENDANTS, dialog_of, fill, press, words_in

from cptp_core.judgment.facts import Factor, Measure
from cptp_core.judgment.model import Supplements
from cptp_core.judgment.terms import Duration, Penalty, Term, parse_term
from reviewer_app import words
from reviewer_app.views.correction.case import CaseEditor, ProfilesEditor
from reviewer_app.views.correction.people import PeopleEditor
from reviewer_app.views.correction.sentences import SentencesEditor


def open_editor(window, kind=SentencesEditor):
    window.menus.commands["correct"].trigger()
    return dialog_of(window).findChild(kind)


def submit(window, settle):
    press(dialog_of(window), words.tr("dialogs.review"))
    settle()


def test_a_corrected_term_is_reviewed_marked_and_can_be_undone(launch, settle):
    window = launch(TWO_CHARGES)
    [sentence] = open_editor(window).editors
    fill(sentence.charges.editors[0]["term"], "6个月")
    fill(sentence.total["term"], "一年")
    submit(window, settle)
    assert not window.session.sentence.charges[0].comparison.flagged
    assert "已按人工更正的内容评查" in words_in(window)
    press(window, "撤销更正")
    settle()
    assert window.session.sentence.sentence.total.length.months == 36


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("sample", [TWO_CHARGES, TWO_DEFENDANTS, APPEAL])
def test_submitting_without_a_change_changes_nothing(launch, settle, sample, language):
    window = launch(sample, language=language)
    before = window.session.review
    open_editor(window)
    submit(window, settle)
    assert window.session.review.sentences == before.sentences
    assert window.session.judgment.defendants == before.judgment.defendants


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("penalty", Penalty)
def test_every_penalty_as_shown_can_be_typed_back(monkeypatch, penalty, language):
    monkeypatch.setattr(words, "_language", language)
    timed = penalty in (Penalty.SURVEILLANCE, Penalty.DETENTION, Penalty.IMPRISONMENT)
    term = Term(penalty, Duration(13, 15) if timed else Duration())
    assert parse_term(words.say_term(term)) == term


def test_a_mistake_is_named_and_the_dialog_stays(launch, settle):
    window = launch(TWO_DEFENDANTS)
    fill(open_editor(window).editors[1].charges.editors[0]["name"], "骗人罪")
    submit(window, settle)
    assert "陶某乙：“骗人罪”" in words_in(dialog_of(window))
    assert not window.session.judgment.corrected


def test_probation_is_corrected_and_the_law_checks_follow(launch, settle):
    window = launch(TWO_DEFENDANTS)
    assert window.session.review.sentences[1].law.findings
    fill(open_editor(window).editors[1].head["probation"], "二年")
    submit(window, settle)
    assert not window.session.review.sentences[1].law.findings


def test_a_charge_is_marked_as_carried_over_from_an_earlier_judgment(launch, settle):
    window = launch(TWO_CHARGES)
    open_editor(window).editors[0].charges.editors[1]["carried"].setChecked(True)
    submit(window, settle)
    reviewed = window.session.sentence
    assert len(reviewed.charges) == 1 and reviewed.total is None
    assert "并入前罪故意伤害罪有期徒刑九个月" in words_in(window)


def test_an_amount_and_a_circumstance_are_corrected(launch, settle):
    window = launch(TWO_CHARGES)
    before = window.session.charge.comparison.estimate.months
    editor = open_editor(window, ProfilesEditor).editors[0]
    fill(editor.amounts[Measure.MONEY], "３２万元")
    editor.factors[Factor.RECIDIVISM].setChecked(True)
    submit(window, settle)
    theft = window.session.sentence.charges[0]
    assert (
        theft.profile.amounts[Measure.MONEY].value == 320_000 and Factor.RECIDIVISM in theft.profile.factors
    )
    assert theft.comparison.estimate.months > before


def test_supplementary_penalties_are_corrected(launch, settle):
    window = launch(APPEAL)
    [line] = open_editor(window).editors[0].charges.editors
    fill(line["fine"], "")
    fill(line["rights"], "终身")
    line["confiscation"].setChecked(True)
    submit(window, settle)
    assert window.session.sentence.sentence.supplements == Supplements(None, True, None, True)


def test_a_birth_date_a_conviction_and_custody_are_corrected(launch, settle):
    window = launch(TWO_DEFENDANTS)
    first, second = open_editor(window, PeopleEditor).editors.values()
    fill(first.convictions.editors[0]["released"], "2011.1.9")
    fill(first.restraints.editors[0]["start"], "2018-04-12")
    fill(second.age["born"], "2001-02-17")
    submit(window, settle)
    first, second = window.session.judgment.defendants
    assert (first.convictions[0].released, first.restraints[0].start) == (date(2011, 1, 9), date(2018, 4, 12))
    assert second.age_at_offence == 16
    assert Factor.MINOR in window.session.review.sentences[1].charges[0].profile.factors


def test_a_typed_age_overrules_the_birth_date(launch, settle):
    window = launch(TWO_CHARGES)
    fill(open_editor(window, PeopleEditor).editors["周某甲"].age["age_at_offence"], "17岁")
    submit(window, settle)
    [person] = window.session.judgment.defendants
    assert (person.age_at_offence, person.born) == (17, None)


def test_dates_are_corrected_only_in_their_order(launch, settle):
    window = launch(TWO_CHARGES)
    editor = open_editor(window, CaseEditor)
    fill(editor.dates["decided"], "2018-1-5")
    submit(window, settle)
    assert "依次先后" in words_in(dialog_of(window))
    fill(editor.dates["decided"], "二〇一九年八月一日")
    submit(window, settle)
    assert window.session.judgment.decided == date(2019, 8, 1)


def test_an_indictment_is_reviewed_against_a_draft_which_the_log_remembers(launch, settle):
    window = launch(INDICTMENT)
    press(window, "录入拟判刑罚…")
    [sentence] = dialog_of(window).findChild(SentencesEditor).editors
    assert sentence.head["defendant"].text() == "沈某丁"
    fill(sentence.charges.editors[0]["name"], "危险驾驶罪")
    fill(sentence.charges.editors[0]["term"], "拘役2个月")
    fill(sentence.charges.editors[0]["fine"], "4,000")
    submit(window, settle)
    assert window.session.charge.comparison and "罚金4,000元" in words_in(window)
    press(window, "同意")
    press(window, "记录意见")
    settle()
    assert "拘役二个月" in words_in(launch(INDICTMENT))


def test_a_case_is_typed_by_hand(window, settle):
    press(window, "手工录入…")
    dialog = dialog_of(window)
    [sentence] = dialog.findChild(SentencesEditor).editors
    fill(sentence.head["defendant"], "甄某")
    fill(sentence.charges.editors[0]["name"], "盗窃罪")
    fill(sentence.charges.editors[0]["term"], "8")
    submit(window, settle)
    assert "请填写案件事实" in words_in(dialog)
    facts = (
        "2018年5月，被告人甄某趁店内无人，窃得柜台内的现金8000元。案发后甄某自动投案，如实供述了犯罪事实。"
    )
    fill(dialog.findChild(QPlainTextEdit), facts)
    submit(window, settle)
    assert window.session.charge.profile.amounts[Measure.MONEY].value == 8000
    assert window.session.charge.comparison

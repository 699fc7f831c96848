from dataclasses import replace
from datetime import date

import pytest
from fiction import injury, judgment, theft

from cptp_core.api import CptpError, predict, review
from cptp_core.checker.estimate import Estimate
from cptp_core.judgment.facts import Factor, Measure
from cptp_core.review.flags import combined, compare, probation_note
from cptp_core.review.model import Standing
from cptp_core.review.reviewer import what_if


@pytest.mark.parametrize(
    ("months", "standing"),
    [(12, "in-line"), (24, "in-line"), (25, "heavy"), (9, "in-line"), (8, "in-line"), (7, "light")],
)
def test_a_flag_needs_both_a_low_s_and_a_sentence_outside_the_interval(months, standing):
    assert compare(months, Estimate(12, 10, 24), 0.6).standing == standing


def test_a_court_can_set_the_s_at_which_it_flags():
    assert [compare(25, Estimate(12, 10, 24), s).flagged for s in (0.4, 0.2)] == [True, False]


def test_a_total_may_reach_25_years_only_where_the_terms_add_up_to_35():
    assert [combined([Estimate(m, m, m)] * 3, date(2011, 5, 1)).months for m in (139, 170)] == [240, 300]


def test_offences_before_amendment_viii_keep_the_cap_of_20_years():
    assert combined([Estimate(170, 170, 170)] * 3, date(2011, 4, 30)).months == 240


@pytest.mark.parametrize(("term", "standing"), [("七个月", Standing.IN_LINE), ("二年十个月", Standing.HEAVY)])
def test_a_sentence_is_set_beside_its_estimate(term, standing):
    [sentence] = review(judgment(f"犯盗窃罪，判处有期徒刑{term}，并处罚金二千元。")).sentences
    assert sentence.charges[0].comparison.standing == sentence.total.standing == standing


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (judgment("犯盗窃罪，判处无期徒刑。"), "review.not-fixed"),
        (judgment("犯盗窃罪，判处管制六个月。"), "review.not-fixed"),
        (judgment("犯盗窃罪，单处罚金二千元。"), "review.not-fixed"),
        (judgment("犯劫持航空器罪，判处有期徒刑十年。"), "checker.rare-charge"),
        (judgment("犯乱开玩笑罪，判处有期徒刑一年。"), "review.unknown-charge"),
        (judgment(facts="略。"), "checker.no-facts"),
        (
            judgment("犯非国家工作人员受贿罪，判处有期徒刑一年。")
            .replace("二〇一六", "二〇二四")
            .replace("2016", "2023"),
            "checker.law-changed",
        ),
    ],
    ids=lambda value: value[:20] if value.isascii() else "",
)
def test_it_abstains_with_the_reason(text, reason):
    [sentence] = review(text).sentences
    assert sentence.charges[0].comparison is sentence.total is None
    assert sentence.charges[0].abstained.code == reason


def test_a_flag_that_rests_on_a_sum_of_the_reader_s_says_so():
    def cautions(facts):
        [sentence] = review(judgment("犯盗窃罪，判处有期徒刑九年。", facts)).sentences
        return [caution.code for caution in sentence.charges[0].cautions]

    assert cautions(theft()) == []
    assert cautions(theft() + theft(yuan=2100).replace("3月", "4月")) == ["review.amount-not-stated"]


def test_the_law_is_checked_where_the_checker_abstains():
    [sentence] = review(judgment("犯危险驾驶罪，判处无期徒刑。")).sentences
    assert "error" in [finding.severity for finding in sentence.law.findings]


def test_a_total_that_includes_an_earlier_sentence_is_not_estimated():
    verdict = "犯盗窃罪，判处有期徒刑七个月；与前罪判处的有期徒刑一年并罚，决定执行有期徒刑一年五个月。"
    [sentence] = review(judgment(verdict)).sentences
    assert sentence.charges[0].comparison and sentence.total_abstained.code == "review.total-carried"


def test_several_charges_get_a_total_between_the_longest_and_the_sum():
    verdict = "犯盗窃罪，判处有期徒刑七个月；犯故意伤害罪，判处有期徒刑九个月，决定执行有期徒刑一年二个月。"
    [sentence] = review(judgment(verdict, theft() + injury())).sentences
    months = [charge.comparison.estimate.months for charge in sentence.charges]
    assert max(months) < sentence.total.estimate.months < sum(months)


@pytest.mark.parametrize(
    ("probation", "chance", "note"),
    [
        ("，缓刑一年", 0.02, "review.probation-rare"),
        ("", 0.98, "review.refusal-rare"),
        ("", 0.02, None),
        ("，缓刑一年", 0.5, None),
    ],
)
def test_probation_is_noted_only_where_it_goes_against_the_odds(probation, chance, note):
    [reviewed] = review(judgment(f"犯盗窃罪，判处有期徒刑七个月{probation}。")).sentences
    found = probation_note(reviewed.sentence, chance)
    assert (found and found.code) == note


def test_what_if_moves_the_estimate_and_leaves_the_review_alone():
    reviewed = review(judgment(facts=theft(yuan=80000)))
    charge = reviewed.sentences[0].charges[0]
    profile, estimate = charge.profile, charge.comparison.estimate
    larger = replace(profile, amounts={Measure.MONEY: replace(profile.amounts[Measure.MONEY], value=900000)})
    assert what_if(reviewed, 0, 0, profile) == estimate
    assert (
        what_if(reviewed, 0, 0, larger)
        == review(judgment(facts=theft(yuan=900000))).sentences[0].total.estimate
    )
    assert (
        what_if(reviewed, 0, 0, replace(profile, factors={Factor.SURRENDER, Factor.ACCESSORY})).months
        < estimate.months
    )


@pytest.mark.parametrize(
    "text", ["", "今天天气很好。", "民事判决书\n原告甲与被告乙买卖合同纠纷一案，判决如下：驳回诉讼请求。"]
)
def test_a_text_without_a_sentence_is_an_error_that_names_the_cause(text):
    with pytest.raises(CptpError) as refusal:
        review(text)
    assert refusal.value.message.code.startswith("review.nothing-") and refusal.value.message.render("zh")


def test_past_the_limit_on_words_a_review_abstains_and_a_prediction_is_refused(monkeypatch):
    for module in ("model", "doubts"):
        monkeypatch.setattr(f"cptp_core.checker.{module}.MOST_WORDS", 10)
    assert review(judgment()).sentences[0].charges[0].abstained.code == "checker.too-long"
    with pytest.raises(CptpError, match="more than 10 words"):
        predict(theft(), "盗窃罪")

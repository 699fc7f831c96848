from dataclasses import replace

import pytest
from log_support import make_review, prison, sentence_review
from sqlalchemy import event

from cptp_core.errors import CptpError
from cptp_core.log.cases import prepare
from cptp_core.log.drafts import drafts_of, keep_draft, unfinished_reviews
from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion, Outcome, Status
from cptp_core.log.overview import MonthOf, Tally, overview
from cptp_core.log.verify import verify
from cptp_core.settings import Settings

AGREE, DISAGREE, REFER = Opinion


def test_a_review_reopens_as_shown_and_the_same_text_is_one_case(log):
    review = make_review(flagged=True)
    key = log.save(review)
    assert log.save(replace(review, id="renamed.txt")) == key
    assert verify(log.store).entries == 1
    log.decide(review, Decision(DISAGREE))

    newer = replace(make_review(text="\r\n".join(review.judgment.text)), model_version="model-2")
    assert log.save(newer) == key
    [case], [decision] = log.cases(), log.decisions(key)
    assert (log.reopen(case.review), log.reopen(decision.review)) == (newer, review)
    assert log.figures(decision.review)["sentences"][0]["charges"][0]["estimate"]["months"] == 12


def test_a_disagreement_goes_from_open_to_answered_to_closed(log):
    decision = Decision(DISAGREE, 0, 0, prison(12), reason="有自首\x00𠮷'; --", blind=True)
    id = log.decide(make_review(), decision).id
    seen = [log.cases()[0].status]
    with pytest.raises(CptpError, match="needs some text"):
        log.answer(id, " ")
    log.answer(id, "已合议")
    seen.append(log.cases()[0].status)
    log.close(id, Outcome.CHANGED)
    assert [*seen, log.cases()[0].status] == [Status.OPEN, Status.ANSWERED, Status.CLOSED]
    [logged] = log.decisions()
    assert (logged.decision, logged.outcome, logged.author) == (decision, Outcome.CHANGED, log.author())
    with pytest.raises(CptpError, match="still open"):
        log.answer(id, "又及")


def test_a_later_decision_supersedes_and_a_repeated_one_adds_nothing(log):
    review = make_review(0, sentence_review(), sentence_review("贾虚构"))
    first = log.decide(review, Decision(DISAGREE, 0, 0))
    assert log.decide(review, Decision(DISAGREE, 0, 0)) == first
    log.decide(review, Decision(AGREE, 0, 0))
    assert [logged.superseded for logged in log.decisions()] == [True, False]
    assert log.cases()[0].status is Status.PARTLY
    log.decide(review, Decision(AGREE, 1))
    assert log.cases()[0].status is Status.AGREED


def test_a_correction_outlasts_a_fresh_reading_and_reopens_what_it_changed(log):
    read = make_review()
    log.decide(read, Decision(AGREE, 0, 0))
    other = make_review(charge="诈骗罪")
    log.save(corrected := replace(other, judgment=replace(other.judgment, corrected=True)))
    log.save(replace(read, model_version="model-2"))
    [case] = log.cases()
    assert (log.reopen(case.review), case.status) == (corrected, Status.PARTLY)


def test_one_reviewer_does_not_supersede_another():
    for name, opinion in (("甲", DISAGREE), ("乙", AGREE)):
        (log := open_log(Settings(reviewer=name))).decide(make_review(), Decision(opinion))
    assert [(d.author, d.superseded) for d in log.decisions()] == [("甲", False), ("乙", False)]
    assert log.cases()[0].status is Status.OPEN


@pytest.mark.parametrize(
    "decision",
    [
        Decision(AGREE, 1),
        Decision(AGREE, 0, -1),
        Decision(AGREE, None, 0),
        Decision(AGREE, reason="长" * 100_001),
    ],
)
def test_a_decision_on_nothing_is_refused(decision):
    log = open_log(Settings())
    with pytest.raises(CptpError):
        log.decide(make_review(), decision)
    assert log.cases() == []


def test_cases_are_found_by_name_number_or_key_and_by_change(log):
    keys = [log.save(make_review(n)) for n in range(3)]
    for wanted in ("case-1.txt", "（2024）虚01刑初1号", keys[1][:8]):
        assert log.case(wanted).key == keys[1]
    for wanted in ("", "%" * 8, "\x00"):
        with pytest.raises(CptpError, match="no case"):
            log.case(wanted)
    seen = max(case.changed for case in log.cases())
    log.decide(make_review(0), Decision(AGREE))
    assert [case.key for case in log.cases(seen)] == keys[:1]


def test_a_decision_costs_the_same_in_a_long_log():
    log, steps = open_log(Settings()), []

    def cost(n):
        steps.clear()
        log.answer(log.decide(make_review(n), Decision(DISAGREE)).id, "已合议")
        return len(steps)

    event.listen(
        log.store.engine, "checkout", lambda db, *_: db.set_progress_handler(lambda: steps.append(1), 10)
    )
    log.save_prepared([prepare(make_review(n, sentence_review(f"被告人{n}"))) for n in range(3)])
    short = cost(0)
    log.save_prepared([prepare(make_review(n, sentence_review(f"被告人{n}"))) for n in range(3, 200)])
    assert cost(1) < 1.2 * short


def test_notes_being_typed_are_kept_with_their_review():
    review = make_review()
    keep_draft(review, "0:0", {"reason": "未"})
    keep_draft(review, "0:0", {"reason": "未写完"})
    keep_draft(corrected := make_review(months=24), "1:0", {"reason": "另"})
    assert drafts_of(review) == {"0:0": {"reason": "未写完"}, "1:0": {"reason": "另"}}
    assert unfinished_reviews() == [corrected]
    for slot in ("0:0", "1:0"):
        keep_draft(review, slot, None)
    assert unfinished_reviews() == []


def test_the_overview_counts_flags_and_what_became_of_them(log):
    flagged = [make_review(n, flagged=True) for n in range(5)]
    for review, opinion in zip(flagged, (DISAGREE, AGREE, REFER), strict=False):
        log.decide(review, Decision(opinion))
    log.close(log.decide(flagged[3], Decision(DISAGREE)).id, Outcome.WITHDRAWN)
    log.save(flagged[4])
    log.decide(make_review(5, charge="诈骗罪"), Decision(DISAGREE, 0, 0))
    counts = overview(log, MonthOf.JUDGMENT)
    assert counts.by_charge == {
        "盗窃罪": Tally(5, 5, flagged=5, agreed=2, disagreed=1, referred=1, flags_decided=3, flags_upheld=1),
        "诈骗罪": Tally(1, 1, disagreed=1),
    }
    assert counts.by_month == {"2024-03": counts.whole} and counts.whole.decided == 5

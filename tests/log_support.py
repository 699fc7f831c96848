"""Fictional reviews for the tests of the log and the docket."""

from datetime import date

from cptp_core.checker.estimate import Estimate, Painting
from cptp_core.judgment.facts import Amount, Circumstance, Factor, Measure, Profile
from cptp_core.judgment.model import Charge, Judgment, Kind, Sentence
from cptp_core.judgment.terms import Duration, Penalty, Term
from cptp_core.law.findings import Finding, LawReport, Severity
from cptp_core.messages import message
from cptp_core.precedents.model import Precedent, Reading
from cptp_core.review.model import ChargeReview, Comparison, Review, SentenceReview, Standing
from cptp_core.store.keys import text_key
from cptp_core.text.span import Span


def prison(months):
    return Term(Penalty.IMPRISONMENT, Duration(months))


def sentence_review(
    name="甄虚构", months=36, flagged=False, severity=None, factors=(), charge="盗窃罪", yuan=52000
):
    convicted = Charge(charge, charge, prison(months), span=Span(0, 3))
    comparison = Comparison(Estimate(12, 7, 20), 0.2, Standing.HEAVY)
    if not flagged:
        comparison = Comparison(Estimate(months, months // 2, months * 2), 1.0, Standing.IN_LINE)
    reviewed = ChargeReview(
        convicted,
        comparison,
        painting=Painting((Span(0, 3), Span(3, 6)), ((0.25, 0.5),), (0.1, 0.9), ((Span(3, 6), 0.9),)),
        profile=Profile({Measure.MONEY: Amount(Measure.MONEY, yuan)}, frozenset(factors)),
    )
    finding = Finding(
        "range",
        Severity(severity or "error"),
        message("log.long-note", limit=7),
        "刑法第二百六十四条",
        (Span(1, 2),),
    )
    law = LawReport((finding,) if severity else ())
    return SentenceReview(Sentence(name, (convicted,), prison(months)), (reviewed,), comparison, law=law)


def make_review(n=0, *sentences, text=None, case_number=None, **options):
    sentences = sentences or (sentence_review(**options),)
    judgment = Judgment(
        text or f"被告人甄虚构于第{n}日在𠮷祥镇窃取财物。（虚构案例）",
        Kind.FIRST_INSTANCE,
        sentences=tuple(reviewed.sentence for reviewed in sentences),
        court="虚构县人民法院",
        case_number=f"（2024）虚01刑初{n}号" if case_number is None else case_number,
        decided=date(2024, 3, 1),
        circumstances=(Circumstance(Factor.CONFESSION),),
    )
    return Review(f"case-{n}.txt", judgment, sentences, "model-1", "2024-03-01", 0.6)


def library_case(review, text=None):
    judgment = review.judgment
    text = text or judgment.text
    precedent = Precedent(text_key(text), review.id, number=judgment.case_number, court=judgment.court)
    return Reading(precedent, text, text)

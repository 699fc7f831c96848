"""The figures that a review showed, without its words or names: what remains after erasure."""

from typing import Any

from cptp_core.judgment.model import Sentence
from cptp_core.judgment.terms import Duration, Term
from cptp_core.review.model import Comparison, Review, SentenceReview
from cptp_core.store.keys import digest

Figures = dict[str, Any]


def figures_of(review: Review) -> Figures:
    return {
        "text_hash": digest(review.judgment.text),
        "model_version": review.model_version,
        "law_version": review.law_version,
        "corrected": bool(review.judgment.corrected),
        "flag_at_s": review.flag_at_s,
        "sentences": [_of_sentence(sentence) for sentence in review.sentences],
        "slips": len(review.judgment.slips),
        "unread": len(review.judgment.unread) + sum(_unread(s.sentence) for s in review.sentences),
    }


def counts_of(figures: Figures) -> Figures:
    """What a case's line says of them."""
    severities = [finding["severity"] for s in figures["sentences"] for finding in s["findings"]]
    points = _deviations(figures)
    return {
        "errors": severities.count("error"),
        "warnings": severities.count("warning") + figures.get("slips", 0),  # not in the earliest entries
        "flags": sum(map(is_flagged, points)),
        "unread": figures["unread"],
        "lowest_s": min((point["estimate"]["s"] for point in points if point["estimate"]), default=None),
    }


def of_term(term: Term | None) -> Figures | None:
    return {"penalty": term.penalty.value, "length": of_duration(term.length)} if term else None


def of_duration(duration: Duration | None) -> Figures | None:
    return {"months": duration.months, "days": duration.days} if duration else None


def is_flagged(point: Figures) -> bool:
    """For a charge, or for a sentence's total."""
    return bool(point["estimate"]) and point["estimate"]["standing"] != "in-line"


def _deviations(figures: Figures) -> list[Figures]:
    """Each charge, and each total of several: the total of one charge would count it twice."""
    return [
        point
        for sentence in figures["sentences"]
        for point in sentence["charges"] + ([sentence] if len(sentence["charges"]) > 1 else [])
    ]


def _unread(sentence: Sentence) -> int:
    unknown = [charge for charge in sentence.charges if charge.name is None or charge.term is None]
    return len(sentence.unread) + len(unknown) + (sentence.total is None)


def _of_sentence(reviewed: SentenceReview) -> Figures:
    return {
        "charges": [
            {"name": c.charge.name, "term": of_term(c.charge.term), "estimate": _of_comparison(c.comparison)}
            for c in reviewed.charges
        ],
        "term": of_term(reviewed.sentence.total),
        "probation": of_duration(reviewed.sentence.probation),
        "estimate": _of_comparison(reviewed.total),
        "findings": [{"rule": f.rule, "severity": f.severity.value} for f in reviewed.law.findings],
    }


def _of_comparison(comparison: Comparison | None) -> Figures | None:
    if comparison is None:
        return None
    estimate = comparison.estimate
    return {
        "months": int(estimate.months),
        "low": int(estimate.low),
        "high": int(estimate.high),
        "s": float(comparison.s),
        "standing": comparison.standing.value,
    }

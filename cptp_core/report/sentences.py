"""A sentence and its comparison in words, for both the report and its spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from cptp_core.judgment.model import Charge, Sentence, Supplements
from cptp_core.judgment.terms import Term, describe
from cptp_core.messages import Message
from cptp_core.report.voice import Voice
from cptp_core.review.model import ChargeReview, Comparison, SentenceReview


class Point(NamedTuple):
    """What is compared with an estimate: a charge, or the total of several."""

    title: str
    term: Term | None
    comparison: Comparison | None
    abstained: Message | None
    charge: ChargeReview | None = None


def points_of(reviewed: SentenceReview, voice: Voice) -> Iterator[Point]:
    for one in reviewed.charges:
        yield Point(one.charge.written, one.charge.term, one.comparison, one.abstained, one)
    if is_combined(reviewed.sentence):
        yield Point(voice("total"), reviewed.sentence.total, reviewed.total, reviewed.total_abstained)


def standing_of(comparison: Comparison | None, flag_at_s: float) -> str:
    """A term far from the estimate is not called close just because the interval is wide."""
    if comparison is None:
        return "none"
    return "within" if comparison.is_far(flag_at_s) else comparison.standing


def is_combined(sentence: Sentence) -> bool:
    return len(sentence.charges) > 1 or bool(sentence.carried) or sentence.probation_revoked


def term_words(term: Term | None, voice: Voice) -> str:
    return voice.say(describe(term)) if term else voice("unread")


def sentence_words(sentence: Sentence, voice: Voice) -> str:
    """As a verdict would put it, from what was read."""
    combined = is_combined(sentence)
    parts = [
        *(_charge_words("convicted", charge, voice) for charge in sentence.charges),
        *([voice("revoked")] if sentence.probation_revoked else []),
        *([voice("parole-revoked")] if sentence.parole_revoked else []),
        *(_charge_words("carried", charge, voice) for charge in sentence.carried),
    ]
    probation = [voice("probation", length=describe(sentence.probation))] if sentence.probation else []
    if not combined and sentence.charges:
        charge = sentence.charges[0]
        supplements = max(sentence.supplements, charge.supplements, key=lambda one: one != Supplements())
        parts = [voice("convicted", charge=charge.written, term=term_words(charge.term, voice))]
    else:
        supplements = sentence.supplements
        served = [sentence.total, *filter(None, [sentence.then_served])]
        parts.append(voice("combined", term=voice("comma").join(term_words(term, voice) for term in served)))
    parts[-1] = voice("comma").join([parts[-1], *probation, *_supplement_words(supplements, voice)])
    return voice("sentence", defendant=voice.say(sentence.defendant), parts=voice("semicolon").join(parts))


def _charge_words(entry: str, charge: Charge, voice: Voice) -> str:
    words = voice(entry, charge=charge.written, term=term_words(charge.term, voice))
    return voice("comma").join([words, *_supplement_words(charge.supplements, voice)])


def _supplement_words(supplements: Supplements, voice: Voice) -> Iterator[str]:
    if supplements.rights_lost_for_life:
        yield voice("rights-for-life")
    elif supplements.rights_lost:
        yield voice("rights", length=describe(supplements.rights_lost))
    if supplements.fine:
        yield voice("fine", yuan=supplements.fine)
    if supplements.confiscation:
        yield voice("confiscation")

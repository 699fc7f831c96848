"""When a sentence is flagged, and when the checker has no business estimating it."""

from collections.abc import Iterator, Sequence
from datetime import date

from cptp_core.checker.estimate import Estimate
from cptp_core.checker.metrics import s_score, total_term
from cptp_core.judgment.facts import Measure, Profile
from cptp_core.judgment.model import Charge, Judgment, Sentence
from cptp_core.judgment.terms import describe
from cptp_core.law.general import imprisonment_cap, provision
from cptp_core.messages import Message, message
from cptp_core.review.model import ChargeReview, Comparison, Standing

RARE = 0.05


def compare(months: float, estimate: Estimate, flag_at_s: float) -> Comparison:
    """S alone would flag a third of real sentences, so the sentence must also lie outside the interval."""
    s = float(s_score(months, estimate.months))
    if s > flag_at_s or estimate.low <= months <= estimate.high:
        return Comparison(estimate, s, Standing.IN_LINE)
    return Comparison(estimate, s, Standing.HEAVY if months > estimate.high else Standing.LIGHT)


def reason_to_abstain(charge: Charge) -> Message | None:
    if charge.name is None:
        return message("review.unknown-charge", written=charge.written)
    if charge.term is None:
        return message("review.unread-term")
    if not charge.term.is_fixed:
        return message("review.not-fixed", term=describe(charge.term))
    return None


def reading_doubts(sentence: Sentence, profile: Profile, comparison: Comparison) -> Iterator[Message]:
    """A figure that the text does not state outright is often wrong, so a flag that rests on one says so."""
    if sentence.unread:
        yield message("review.partly-read")
    for measure, amount in profile.amounts.items() if comparison.flagged else ():
        if measure in (Measure.MONEY, Measure.DRUG) and (amount.summed or amount.inferred):
            yield message("review.amount-not-stated", measure=message(f"facts.{measure}"))


def compare_total(
    judgment: Judgment, sentence: Sentence, charges: Sequence[ChargeReview], flag_at_s: float
) -> Comparison | Message:
    """The comparison, or the reason for making none."""
    if sentence.carried or sentence.probation_revoked:
        return message("review.total-carried")
    if sentence.total is None or sentence.unread:
        return message("review.unread-total")
    if not sentence.total.is_fixed:
        return message("review.not-fixed", term=describe(sentence.total))
    estimates = [charge.comparison.estimate for charge in charges if charge.comparison]
    if len(estimates) < len(charges):
        return message("review.total-incomplete")
    total = combined(estimates, judgment.last_offence or judgment.decided or date.max)
    return compare(sentence.total.length.in_months, total, flag_at_s)


def combined(estimates: Sequence[Estimate], last_offence: date) -> Estimate:
    """The paper's rule, under the cap of art. 69."""
    if len(estimates) == 1:
        return estimates[0]
    columns = zip(*((e.months, e.low, e.high) for e in estimates), strict=True)
    return Estimate(
        *(total_term(terms, imprisonment_cap(sum(terms), last_offence).high) for terms in columns)
    )


def may_be_suspended(months: float) -> bool:
    return months <= provision("probation").high


def probation_note(sentence: Sentence, chance: float) -> Message | None:
    """Three years suspended and three years served have the same S, so probation has its own signal."""
    if sentence.total is None or not may_be_suspended(sentence.total.length.in_months) or sentence.carried:
        return None
    if sentence.probation and chance < RARE:
        return message("review.probation-rare", percent=max(round(100 * chance), 1))
    if not sentence.probation and chance > 1 - RARE:
        return message("review.refusal-rare", percent=min(round(100 * chance), 99))
    return None

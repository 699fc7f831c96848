"""Co-defendants beside each other: an accessory who got more than a principal for the same acts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from cptp_core.judgment.facts import Factor, Profile
from cptp_core.judgment.terms import custody_order, describe
from cptp_core.law.findings import Finding, Severity
from cptp_core.messages import Message, message
from cptp_core.review.model import ChargeReview, SentenceReview

RULE = "accessory-above-principal"
_LESSER_ROLES = {Factor.ACCESSORY: "刑法第二十七条", Factor.COERCED: "刑法第二十八条"}
# What can rightly turn the order round, when only one of the two has it.
_AGAINST_ACCESSORY = (Factor.RECIDIVISM, Factor.DRUG_RECIDIVISM, Factor.PRIOR_RECORD)
_FOR_PRINCIPAL = (
    *(Factor.MINOR, Factor.ELDERLY, Factor.DEAF_OR_BLIND, Factor.DIMINISHED_CAPACITY),
    *(Factor.SURRENDER, Factor.MERIT, Factor.MAJOR_MERIT, Factor.DISCONTINUATION),
    *(Factor.RESTITUTION, Factor.COMPENSATION, Factor.FORGIVENESS),
)


def with_disparities(sentences: Sequence[SentenceReview]) -> tuple[SentenceReview, ...]:
    """Each with a warning for every charge on which it is out of order."""
    return tuple(
        replace(one, law=replace(one.law, findings=(*one.law.findings, *_disparities(one, sentences))))
        for one in sentences
    )


def _disparities(accessory: SentenceReview, everyone: Sequence[SentenceReview]) -> Iterator[Finding]:
    for own in accessory.charges:
        role = next((role for role in _LESSER_ROLES if role in own.profile.factors), None)
        if role is None or own.charge.term is None or Factor.PRINCIPAL in own.profile.factors:
            continue
        lighter = [
            (other.sentence.defendant, theirs, theirs.charge.term)
            for other in everyone
            for theirs in other.charges
            if theirs.charge.term
            and _leads(theirs, own)
            and custody_order(theirs.charge.term) < custody_order(own.charge.term)
        ]
        if not lighter:
            continue
        principal, theirs, term = min(lighter, key=lambda found: len(_reasons(own.profile, found[1].profile)))
        said = message(
            "docket.accessory-above",
            accessory=accessory.sentence.defendant,
            principal=principal,
            charge=own.charge.name or "",
            term=describe(own.charge.term),
            theirs=describe(term),
        )
        if reasons := _reasons(own.profile, theirs.profile):
            listed = reduce(
                lambda first, second: message("docket.listed", first=first, second=second), reasons
            )
            said = message("docket.may-explain", finding=said, reasons=listed)
        spans = tuple(span for span in (own.charge.span, theirs.charge.span) if span)
        yield Finding(RULE, Severity.WARNING, said, _LESSER_ROLES[role], spans)


def _leads(theirs: ChargeReview, own: ChargeReview) -> bool:
    """A principal in the same offence, who answers for no less than the accessory does."""
    factors, amounts = theirs.profile.factors, theirs.profile.amounts
    return (
        own.charge.name is not None
        and theirs.charge.name == own.charge.name
        and Factor.PRINCIPAL in factors
        and factors.isdisjoint(_LESSER_ROLES)
        and all(a.value <= amounts[m].value for m, a in own.profile.amounts.items() if m in amounts)
    )


def _reasons(accessory: Profile, principal: Profile) -> list[Message]:
    against, favours = accessory.factors - principal.factors, principal.factors - accessory.factors
    return [
        *(message("docket.of-accessory", factor=_named(f)) for f in _AGAINST_ACCESSORY if f in against),
        *(message("docket.of-principal", factor=_named(f)) for f in _FOR_PRINCIPAL if f in favours),
    ]


def _named(factor: Factor) -> Message:
    return message(f"facts.{factor}")

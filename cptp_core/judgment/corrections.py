"""A reviewer's own reading of a verdict, typed over what was read or in place of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Charge, Defendant, Judgment, Sentence
from cptp_core.judgment.terms import parse_duration, parse_term
from cptp_core.text.clean import normalise


def typed_charge(name: str, term: str) -> Charge:
    official = official_name(name)
    if official is None:
        raise CptpError("reading.unknown-charge", typed=name[:40])
    return Charge(official, normalise(name), parse_term(term))


def typed_sentence(
    defendant: str,
    charges: Sequence[tuple[str, str]],
    total: str = "",
    probation: str = "",
    read: Sentence | None = None,
) -> Sentence:
    """From (charge, term) pairs. What can't be typed, such as fines and dates, is kept from `read`."""
    if not normalise(defendant):
        raise CptpError("reading.no-defendant")
    if not charges:
        raise CptpError("reading.no-charge")
    read = read or Sentence("", (), None)
    typed = _with_details([typed_charge(name, term) for name, term in charges], read.charges)
    combines = len(typed) > 1 or read.carried or read.probation_revoked
    if combines and not total.strip():
        raise CptpError("reading.no-total")
    served = parse_term(total) if total.strip() else typed[0].term
    if not combines and served != typed[0].term:
        raise CptpError("reading.total-differs")
    suspended = parse_duration(probation) if probation.strip() else None
    return replace(
        read,
        defendant=normalise(defendant),
        charges=typed,
        total=read.total if read.total == served else served,
        probation=read.probation if read.probation == suspended else suspended,
        unread=(),
    )


def corrected(judgment: Judgment, sentences: Sequence[Sentence]) -> Judgment:
    """The judgment with the reviewer's sentences in place of those read."""
    judgment = _with_typed_names(judgment, [sentence.defendant for sentence in sentences])
    known = {defendant.name for defendant in judgment.defendants}
    added = [Defendant(name) for name in dict.fromkeys(s.defendant for s in sentences) if name not in known]
    return replace(
        judgment,
        sentences=tuple(sentences),
        defendants=(*judgment.defendants, *added),
        unread=(),
        corrected=True,
    )


def _with_typed_names(judgment: Judgment, typed: list[str]) -> Judgment:
    """A name guessed from bare facts may be a character too long or short: 路远窃 for 路远窃得."""
    guessed = [d.name for d in judgment.defendants if d.span is None and d.name not in typed]
    meant = {
        guess: name
        for name in set(typed).difference(defendant.name for defendant in judgment.defendants)
        for guess in guessed
        if name in (guess[:-1], guess + name[-1:]) and not re.search("[某×X*x]", guess + name)
    }

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(meant.get(name, name) for name in names)

    return replace(
        judgment,
        defendants=tuple(replace(d, name=meant.get(d.name, d.name)) for d in judgment.defendants),
        amounts=tuple(replace(amount, persons=renamed(amount.persons)) for amount in judgment.amounts),
        circumstances=tuple(replace(c, persons=renamed(c.persons)) for c in judgment.circumstances),
    )


def _with_details(typed: list[Charge], read: tuple[Charge, ...]) -> tuple[Charge, ...]:
    """A typed charge keeps the place and supplements of the one read with its name, or in its row."""
    renamed = [old for old in read if old.name not in {new.name for new in typed}]
    merged = []
    for row, new in enumerate(typed):
        same = [old for old in read if old.name == new.name] or [
            o for o in read[row : row + 1] if o in renamed
        ]
        if same:
            old = same[0]
            term = old.term if old.term == new.term else new.term  # the one read knows its place
            new = replace(new, term=term, supplements=old.supplements, span=old.span)
        merged.append(new)
    return tuple(merged)

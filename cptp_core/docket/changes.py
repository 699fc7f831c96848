"""What a revised draft changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from cptp_core.judgment.model import Sentence
from cptp_core.judgment.terms import Duration, Term, describe
from cptp_core.log.log import Log
from cptp_core.log.model import Case
from cptp_core.messages import Message, message
from cptp_core.review.model import Review, SentenceReview

_CLAUSE = re.compile(r"[^，。；：,;]*[，。；：,;]|[^，。；：,;]+")
_MOST_CLAUSES = 5_000  # past this, matching could take minutes, and the stretch is given as one edit


@dataclass(frozen=True, slots=True)
class Edit:
    before: str  # empty for words added
    after: str  # empty for words removed


@dataclass(frozen=True, slots=True)
class Changes:
    sentences: tuple[Message, ...]  # to a defendant, a charge, a penalty, or what the review found
    edits: tuple[Edit, ...]


def changes_in(log: Log, case: Case) -> Changes | None:
    """Against its earlier draft; None if it has none, or either was erased."""
    earlier = log.case(case.revises) if case.revises else None
    if earlier is None or earlier.erased or case.erased:
        return None
    return compare_drafts(log.reopen(earlier.review), log.reopen(case.review))


def compare_drafts(earlier: Review, later: Review) -> Changes:
    before = {reviewed.sentence.defendant: reviewed for reviewed in earlier.sentences}
    after = {reviewed.sentence.defendant: reviewed for reviewed in later.sentences}
    changed = [message("docket.change-dropped", name=name) for name in before if name not in after]
    for name, reviewed in after.items():
        if name in before:
            changed += _of_sentence(name, before[name], reviewed)
        else:
            changed.append(message("docket.change-added", name=name))
    return Changes(tuple(changed), tuple(_edits(earlier.judgment.text, later.judgment.text)))


def _of_sentence(name: str, old: SentenceReview, new: SentenceReview) -> Iterator[Message]:
    before, after = _penalties(old.sentence), _penalties(new.sentence)
    nothing = message("docket.none")
    for what in before | after:
        if before.get(what) != after.get(what):
            values = {"before": before.get(what, nothing), "after": after.get(what, nothing)}
            code, charge = what
            yield message("docket.change", name=name, what=message(code, charge=charge), **values)
    rules_before, rules_after = ({finding.rule for finding in s.law.findings} for s in (old, new))
    for finding in old.law.findings:
        if finding.rule not in rules_after:
            yield message("docket.change-finding-gone", name=name, finding=finding.message)
    for finding in new.law.findings:
        if finding.rule not in rules_before:
            yield message("docket.change-finding-new", name=name, finding=finding.message)


def _penalties(sentence: Sentence) -> dict[tuple[str, str], Message]:
    """By a message's code and the charge that it names."""
    found = {("docket.what-charge", c.name or c.written): _in_words(c.term) for c in sentence.charges}
    if len(sentence.charges) + len(sentence.carried) > 1:
        found["docket.what-total", ""] = _in_words(sentence.total)
    if sentence.probation:
        found["docket.what-probation", ""] = _in_words(sentence.probation)
    extra = sentence.supplements
    if extra.fine is not None:
        found["docket.what-fine", ""] = message("docket.yuan", sum=f"{extra.fine:,.2f}".removesuffix(".00"))
    if extra.confiscation:
        found["docket.what-confiscation", ""] = message("docket.imposed")
    if extra.rights_lost or extra.rights_lost_for_life:
        length = describe(extra.rights_lost) if extra.rights_lost else message("docket.for-life")
        found["docket.what-rights", ""] = length
    return found


def _in_words(value: Term | Duration | None) -> Message:
    return describe(value) if value else message("docket.term-unread")


def _edits(earlier: str, later: str) -> Iterator[Edit]:
    """Clause by clause, whatever the wrapping."""
    old, new = (_CLAUSE.findall("".join(text.split())) for text in (earlier, later))
    for _ in range(2):  # sets aside the common start, and then the common end
        same = next(
            (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
        )
        old, new = old[same:][::-1], new[same:][::-1]
    if max(len(old), len(new)) > _MOST_CLAUSES:
        yield Edit("".join(old), "".join(new))
        return
    for tag, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            yield Edit("".join(old[a:b]), "".join(new[c:d]))

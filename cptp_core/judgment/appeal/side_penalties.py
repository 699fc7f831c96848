"""An appeal that leaves the term alone, and changes a fine, a probation or another side penalty."""

from collections.abc import Iterator
from dataclasses import replace

from cptp_core.judgment.model import Sentence, Supplements
from cptp_core.judgment.names import ROLE
from cptp_core.judgment.terms import duration_in
from cptp_core.judgment.verdict import Roll
from cptp_core.judgment.verdict.drafts import Count, Locate
from cptp_core.judgment.verdict.phrases import SUPPLEMENTS, Phrase, Says, phrases
from cptp_core.text.patterns import lazy

_LEADS_IN = lazy(
    rf"(?:{ROLE}|[，：对其的予以]|依法|改判|改为|变更为|判?处|并|附加刑?|宣告|适用|人民币){{0,40}}+"
)
_NAMED = {
    "fine": "罚金|财产刑",
    "confiscation": "没收[^，。；]{0,12}财产|财产刑",
    "rights": "政治权利",
    "probation": "缓刑",
}
SIDE_PENALTY = lazy("|".join(("附加刑", *_NAMED.values())))
_KINDS = {kind: lazy(words) for kind, words in _NAMED.items()}


def given_alone(text: str, roll: Roll, locate: Locate) -> Iterator[tuple[list[str], Count]]:
    """Each clause that gives side penalties and says nothing else, with those whom it names."""
    clause: list[Phrase] = []
    for phrase in phrases(text, roll.blanked(text)):
        if phrase.says not in (Says.STOP, Says.ITEM):
            clause += [] if phrase.in_note else [phrase]
        elif not phrase.in_note:
            count = Count("", clause[0].gap.start, phrase.gap.end) if clause else None
            if count and not phrase.words and all(_takes(count, each, roll, locate) for each in clause):
                yield roll.mentioned(text[count.start : count.end]), count
            clause = []


def _takes(count: Count, phrase: Phrase, roll: Roll, locate: Locate) -> bool:
    words = phrase.words
    for name in roll.mentioned(words):
        words = words.replace(name, "")
    if not _LEADS_IN.fullmatch(words):
        return False
    if phrase.says is Says.PROBATION:
        count.probation = duration_in(phrase.detail, locate(*phrase.span))
        return bool(count.probation)
    return phrase.says in SUPPLEMENTS and count.add(phrase, locate)


def without(sentence: Sentence, quashing: str) -> Sentence:
    """Less the side penalties that the words name. 附加刑 alone is all but probation."""
    named = {kind for kind, words in _KINDS.items() if words.search(quashing)}
    kept = {"probation"} if not named else _NAMED.keys() - named

    def left(had: Supplements) -> Supplements:
        return Supplements(
            had.fine if "fine" in kept else None,
            had.confiscation and "confiscation" in kept,
            had.rights_lost if "rights" in kept else None,
            had.rights_lost_for_life and "rights" in kept,
        )

    return replace(
        sentence,
        charges=tuple(replace(charge, supplements=left(charge.supplements)) for charge in sentence.charges),
        supplements=left(sentence.supplements),
        probation=sentence.probation if "probation" in kept else None,
    )


def with_given(sentence: Sentence, given: Count) -> Sentence:
    """A sentence for one charge, with the side penalties that the appeal court gives."""
    had, new = sentence.supplements, given.supplements
    rights = new if new.rights_lost or new.rights_lost_for_life else had
    supplements = replace(
        rights, fine=new.fine or had.fine, confiscation=new.confiscation or had.confiscation
    )
    charges = tuple(replace(charge, supplements=supplements) for charge in sentence.charges)
    sentence = replace(sentence, charges=charges, supplements=supplements)
    return (
        replace(sentence, probation=given.probation, starts=None, ends=None) if given.probation else sentence
    )

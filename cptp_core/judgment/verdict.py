"""From the phrases of a verdict to each defendant's sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cptp_core.judgment.charges import official_name
from cptp_core.judgment.model import Charge, Sentence
from cptp_core.judgment.names import ROLE, meant_by
from cptp_core.judgment.phrases import Says, phrases
from cptp_core.judgment.terms import duration_in, term_in
from cptp_core.text.clean import Cleaned
from cptp_core.text.span import Span

_SUBJECT = re.compile(rf"{ROLE}([^，。；（]{{1,20}})(?:（[^（）]*）)?，?$")


@dataclass(frozen=True, slots=True)
class Verdict:
    sentences: tuple[Sentence, ...]


def read_verdict(cleaned: Cleaned, verdict: Span, names: Sequence[str]) -> Verdict:
    text = cleaned.text
    sentences: dict[str, Sentence] = {}
    name = written = ""
    earlier = combined = False
    for phrase in phrases(text, verdict):
        span, words = cleaned.original(*phrase.span), phrase.match[0]
        if phrase.says in (Says.EARLIER, Says.REVOKED):
            earlier = True
        elif words == "。" or phrase.says is Says.ITEM:
            earlier = False
        elif phrase.says is Says.COMBINED:
            earlier, combined = False, True
        elif phrase.says is Says.CHARGE and not earlier:
            written, combined = phrase.match["written"] or phrase.match["under"], False
            if subject := _SUBJECT.search(phrase.gap.of(text)):
                name = subject[1] if subject[1] in names else meant_by(subject[1], names) or subject[1]
                sentences.setdefault(name, Sentence(name, (), None, span=span))
        elif phrase.says is Says.TERM and name and not earlier:
            term, sentence = term_in(words, span), sentences[name]
            if combined:
                sentences[name] = replace(sentence, total=term, probation=None)
            elif written:
                charges = (*sentence.charges, Charge(official_name(written), written, term, span=span))
                sentences[name] = replace(
                    sentence, charges=charges, total=term if len(charges) == 1 else None
                )
            written, combined = "", False
        elif phrase.says is Says.PROBATION and name and not earlier:
            sentences[name] = replace(sentences[name], probation=duration_in(words, span))
    return Verdict(tuple(sentence for sentence in sentences.values() if sentence.charges))

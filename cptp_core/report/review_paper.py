"""量刑评查报告: one review as a court document."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from cptp_core.judgment.minors import is_sealed
from cptp_core.judgment.terms import Duration, Term, describe
from cptp_core.law.findings import Severity
from cptp_core.log.model import LoggedDecision, label
from cptp_core.precedents.search import Match
from cptp_core.report.blocks import Block, Heading, Paper, Signatures, Table, Text
from cptp_core.report.estimates import estimate_blocks
from cptp_core.report.sentences import points_of, sentence_words, term_words
from cptp_core.report.voice import Voice
from cptp_core.review.model import Review, SentenceReview
from cptp_core.store.keys import text_key


class SimilarCases(NamedTuple):
    defendant: str
    charge: str
    found: Sequence[Match]


def review_paper(
    review: Review, decisions: Sequence[LoggedDecision], similar: Sequence[SimilarCases], voice: Voice
) -> Paper:
    def by_defendant(sections: list[list[Block]]) -> Iterator[Block]:
        for reviewed, blocks in zip(review.sentences, sections, strict=True):
            if len(sections) > 1:
                yield Heading(
                    voice("defendant-heading", name=voice.say(reviewed.sentence.defendant)), minor=True
                )
            yield from blocks

    sections = {
        "case": _case(review, voice),
        "sentence": _sentences(review, voice),
        "law": by_defendant([list(_findings(reviewed, voice)) for reviewed in review.sentences]),
        "estimate": by_defendant([list(estimate_blocks(reviewed, voice)) for reviewed in review.sentences]),
        "similar": _similar(similar, voice),
        "decision": _decisions(decisions, voice),
        "notes": _notes(review, voice),
    }
    blocks: list[Block] = []
    for name, section in sections.items():
        blocks += [Heading(voice(f"section-{name}")), *section]
    blocks.append(Signatures([voice("signer-reviewer"), voice("signer-head")]))
    judgment = review.judgment
    number = "" if voice.sealed else judgment.case_number or ""
    mark = voice("mark-sealed" if voice.sealed else "mark-unsealed") if is_sealed(judgment) else ""
    return Paper(judgment.court or "", voice("title"), number, voice.language, blocks, mark)


def _case(review: Review, voice: Voice) -> Iterator[Block]:
    judgment = review.judgment
    names = (voice.say(reviewed.sentence.defendant) for reviewed in review.sentences)
    rows = {
        "document": "" if voice.masked else review.id,
        "kind": voice(f"kind-{judgment.kind}"),
        "decided": voice.day(judgment.decided) if judgment.decided else "",
        "defendants": voice("listed").join(names),
        "key": text_key(judgment.text)[:12],
    }
    yield Table(
        [(voice(f"column-{name}"), words) for name, words in rows.items() if words], (1, 4), headed=False
    )
    findings = [finding.severity for reviewed in review.sentences for finding in reviewed.law.findings]
    compared = [point.comparison for reviewed in review.sentences for point in points_of(reviewed, voice)]
    yield Text(
        voice(
            "summary",
            errors=findings.count(Severity.ERROR),
            warnings=findings.count(Severity.WARNING),
            flags=sum(comparison.flagged for comparison in compared if comparison),
            compared=len(compared) - compared.count(None),
            abstained=compared.count(None),
        )
    )


def _sentences(review: Review, voice: Voice) -> Iterator[Block]:
    judgment = review.judgment
    if judgment.appeal and judgment.appeal.first_instance:
        yield Heading(voice("first-instance"), minor=True)
        yield from (Text(sentence_words(sentence, voice)) for sentence in judgment.appeal.first_instance)
        yield Heading(voice("after-appeal"), minor=True)
    yield from (Text(sentence_words(reviewed.sentence, voice)) for reviewed in review.sentences)
    yield from (Text(voice.say(slip), note=True) for slip in judgment.slips)
    for span in sorted({*judgment.unread, *(span for s in judgment.sentences for span in s.unread)}):
        words = voice("withheld") if voice.sealed else "".join(voice.quote(span).values())
        yield Text(voice("not-understood", words=words), note=True)


def _findings(reviewed: SentenceReview, voice: Voice) -> Iterator[Block]:
    findings = sorted(reviewed.law.findings, key=lambda finding: finding.severity is not Severity.ERROR)
    if findings:
        rows = [(voice(f"severity-{f.severity}"), voice.say(f.message), f.citation) for f in findings]
        yield Table([_headings(voice, "severity", "finding", "citation"), *rows], (1.1, 4, 2))
    else:
        yield Text(voice("no-findings"))
    yield from (Text(voice.say(reason), note=True) for reason in reviewed.law.not_run)


def _similar(similar: Sequence[SimilarCases], voice: Voice) -> Iterator[Block]:
    if not any(cases.found for cases in similar):
        yield Text(voice("no-similar"))
    for defendant, charge, found in (cases for cases in similar if cases.found):
        yield Heading(voice("point", defendant=voice.say(defendant), charge=charge), minor=True)
        rows = [
            (
                case.number or (case.key[:12] if voice.masked else case.id),
                case.court,
                voice.day(case.decided) if case.decided else "",
                _penalty(entry.term, entry.probation, voice) if entry else "",
            )
            for case, entry in ((match.case, match.entry) for match in found)
        ]
        yield Table([_headings(voice, "number", "court", "decided", "term"), *rows], (3, 3, 2.4, 3))


def _decisions(decisions: Sequence[LoggedDecision], voice: Voice) -> Iterator[Block]:
    standing = [logged for logged in decisions if not logged.superseded]
    if not standing:
        yield Table(
            [(voice("column-opinion"), voice("tick-boxes")), (voice("column-reason"), "\n" * 5)],
            (1, 4),
            False,
        )
    for logged in standing:
        decision = logged.decision
        point = "point" if logged.charge else "whole-sentence" if logged.defendant else "whole-judgment"
        rows = [
            ("point", voice(point, defendant=voice.say(logged.defendant), charge=logged.charge)),
            ("opinion", voice.say(label(decision.opinion)) + (voice("blind") if decision.blind else "")),
            ("own-term", _penalty(decision.term, decision.probation, voice)),
            ("reason", voice.typed(decision.reason)),
            ("author", voice("by", author=logged.author, day=voice.day(logged.at))),
        ]
        for reply in logged.replies:
            words = [voice.say(label(reply.outcome))] if reply.outcome else []
            words += [voice.typed(reply.text), voice("by", author=reply.author, day=voice.day(reply.at))]
            rows.append(("outcome" if reply.outcome else "answer", "\n".join(filter(None, words))))
        yield Table([(voice(f"column-{name}"), words) for name, words in rows if words], (1, 4), headed=False)
    if superseded := len(decisions) - len(standing):
        yield Text(voice("superseded", count=superseded), note=True)


def _notes(review: Review, voice: Voice) -> Iterator[Block]:
    yield Text(voice("about-estimates", s=review.flag_at_s), note=True)
    versions = {"model": review.model_version, "law": review.law_version, "today": voice.day(date.today())}
    yield Text(voice("about-versions", **versions), note=True)
    if voice.masked:
        yield Text(voice("about-sealing" if voice.sealed else "about-masking"), note=True)


def _penalty(term: Term | None, probation: Duration | None, voice: Voice) -> str:
    parts = [term and term_words(term, voice), probation and voice("probation", length=describe(probation))]
    return voice("comma").join(filter(None, parts))


def _headings(voice: Voice, *names: str) -> list[str]:
    return [voice(f"column-{name}") for name in names]

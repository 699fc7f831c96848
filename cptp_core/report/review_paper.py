"""量刑评查报告: one review as a court document."""

from collections.abc import Iterator, Sequence
from datetime import date

from cptp_core.judgment.terms import Duration, Term, describe
from cptp_core.law.findings import Severity
from cptp_core.log.model import LoggedDecision, label
from cptp_core.precedents.similar import Findings, Similar
from cptp_core.report.blocks import Block, Heading, Paper, Table, Text
from cptp_core.report.estimates import estimate_blocks
from cptp_core.report.sentences import points_of, sentence_words, term_words
from cptp_core.report.voice import Voice
from cptp_core.review.model import Review, SentenceReview
from cptp_core.store.keys import text_key
from cptp_core.text.numerals import chinese_numeral


def review_paper(
    review: Review, decisions: Sequence[LoggedDecision], similar: Sequence[Findings], voice: Voice
) -> Paper:
    def by_defendant(sections: list[list[Block]]) -> Iterator[Block]:
        for number, (reviewed, blocks) in enumerate(zip(review.sentences, sections, strict=True), 1):
            if len(sections) > 1:
                name, numeral = voice.say(reviewed.sentence.defendant), chinese_numeral(number)
                yield Heading(
                    voice("defendant-heading", name=name, number=number, numeral=numeral), minor=True
                )
            yield from blocks

    sections = {
        "case": _case(review, voice),
        "sentence": _sentences(review, voice),
        "law": by_defendant([list(_findings(reviewed, voice)) for reviewed in review.sentences]),
        "estimate": by_defendant(
            [list(estimate_blocks(reviewed, review.flag_at_s, voice)) for reviewed in review.sentences]
        ),
        "similar": _similar(similar, voice),
        "decision": _decisions(decisions, voice),
        "notes": _notes(review, voice),
    }
    return voice.paper(sections, ("signer-reviewer", "signer-head"))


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
    if judgment.corrected:
        yield Text(voice("corrected"), note=True)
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
    yield from (
        Text(voice("not-run", reason=voice.say(reason)), note=True) for reason in reviewed.law.not_run
    )


def _similar(searches: Sequence[Findings], voice: Voice) -> Iterator[Block]:
    if not any(search.cases for search in searches):
        yield Text(voice("no-similar"))
    for search in (search for search in searches if search.cases):
        asked = search.question
        yield Heading(voice("point", defendant=voice.say(asked.defendant), charge=asked.charge), minor=True)
        rows = [_similar_row(found, voice) for found in search.cases]
        yield Table([_headings(voice, "similar", "term", "differs"), *rows], (3.6, 1.7, 4.7))
        yield Text(voice.say(search.summary()), note=True)


def _similar_row(found: Similar, voice: Voice) -> list[str]:
    case, entry = found.match.case, found.match.entry
    about = [voice.title_of(case), case.court, voice.day(case.decided) if case.decided else ""]
    differs = voice("withheld") if voice.sealed else voice("semicolon").join(map(voice.say, found.differs))
    return ["\n".join(filter(None, about)), voice.say(entry.sentence()) if entry else "", differs]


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
    parts = [term_words(term, voice)] if term else []
    parts += [voice("probation", length=describe(probation))] if probation else []
    return voice("comma").join(parts)


def _headings(voice: Voice, *names: str) -> list[str]:
    return [voice(f"column-{name}") for name in names]

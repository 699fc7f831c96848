"""Each term beside its estimate, with the picture, the evidence, its band and the guideline."""

from collections.abc import Iterator
from itertools import groupby

from cptp_core.checker.estimate import Painting
from cptp_core.judgment.facts import Factor, Profile
from cptp_core.judgment.terms import Duration, describe
from cptp_core.judgment.wording import describe_amount
from cptp_core.law.guidelines.model import Guideline
from cptp_core.law.guidelines.wording import describe_bands, describe_guideline, describe_range
from cptp_core.law.wording import cite
from cptp_core.messages import Message
from cptp_core.report.blocks import Block, Run, Table, Text, Words
from cptp_core.report.picture import interval_picture
from cptp_core.report.sentences import Point, points_of, standing_of, term_words
from cptp_core.report.voice import Voice
from cptp_core.review.model import ChargeReview, SentenceReview

PASSAGES = 5


def estimate_blocks(reviewed: SentenceReview, flag_at_s: float, voice: Voice) -> Iterator[Block]:
    for point in points_of(reviewed, voice):
        yield Text(_verdict(point, flag_at_s, voice))
        if point.comparison and point.term:
            yield interval_picture(point.comparison, point.term, voice.language)
        if point.charge:
            yield from _evidence(point.charge, voice)
    if reviewed.probation_note:
        yield Text(voice.say(reviewed.probation_note))


def _verdict(point: Point, flag_at_s: float, voice: Voice) -> str:
    sentenced = {"point": point.title, "term": term_words(point.term, voice)}
    if point.comparison is None:
        return voice("abstained", **sentenced, reason=voice.say(point.abstained or ""))
    estimate = point.comparison.estimate
    lengths = {name: describe(Duration(getattr(estimate, name))) for name in ("months", "low", "high")}
    outcome = voice(f"meaning-{standing_of(point.comparison, flag_at_s)}")
    return voice("compared", **sentenced, **lengths, s=point.comparison.s, outcome=outcome)


def _evidence(charge: ChargeReview, voice: Voice) -> Iterator[Block]:
    yield from (Text(voice.say(caution)) for caution in charge.cautions)
    if voice.sealed:
        return
    rows: dict[str, Words] = {
        "counted": voice("semicolon").join(_counted(charge.profile, voice)),
        "passages": list(_passages(charge.painting, voice)) if charge.painting else "",
        **(_by_the_law(charge.guideline, voice) if charge.guideline else {}),
    }
    if any(rows.values()):
        yield Table([(voice(name), words) for name, words in rows.items() if words], (1, 4), headed=False)


def _by_the_law(guideline: Guideline, voice: Voice) -> dict[str, str]:
    if not guideline.bands:
        return {}
    citation = cite(*(band.citation for band in guideline.bands))
    steps = guideline.routes[0].steps if len(guideline.routes) == 1 else ()
    working = (
        voice("step", title=step.title, rule=step.rule, months=describe_range(step.months)) for step in steps
    )
    result = [voice.say(describe_guideline(guideline)), guideline.title] if guideline.routes else []
    return {
        "band": voice("cited", words=describe_bands(guideline.bands), citation=citation),
        "guideline": "\n".join([*filter(None, result), *working]),
    }


def _counted(profile: Profile, voice: Voice) -> Iterator[str]:
    for amount in (*profile.amounts.values(), *profile.other_drugs):
        yield voice("amount", measure=Message(f"facts.{amount.measure}"), amount=describe_amount(amount))
    yield from (voice.say(Message(f"facts.{factor}")) for factor in Factor if factor in profile.factors)


def _passages(painting: Painting, voice: Voice) -> Iterator[Run]:
    """The strongest, in the order of the text, each word shaded by its weight."""
    for number, (span, _) in enumerate(sorted(painting.passages[:PASSAGES])):
        weights = {
            place: weight
            for word, weight in zip(painting.words, painting.weights, strict=True)
            if span.start <= word.start < span.end
            for place in range(*word)
        }
        yield Run("\n" * bool(number) + f"{number + 1}. ")
        runs = (Run(character, weights.get(place, 0.0)) for place, character in voice.quote(span).items())
        for weight, same in groupby(runs, key=lambda run: run.weight):
            yield Run("".join(run.text for run in same), weight)

"""Reviews a judgment: the checker's estimate and the law's findings beside each sentence."""

import os
from concurrent.futures import ThreadPoolExecutor

from cptp_core.checker.blind import blind
from cptp_core.checker.estimate import Estimate
from cptp_core.checker.inputs import inputs_of
from cptp_core.checker.model import load_checker
from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Profile
from cptp_core.judgment.model import Judgment, Outcome
from cptp_core.judgment.reader import read_judgment
from cptp_core.law.checks import law_version
from cptp_core.messages import Message, message
from cptp_core.review.codefendants import with_disparities
from cptp_core.review.model import Review
from cptp_core.review.sentence import SentenceReviewer
from cptp_core.settings import Settings, load_settings

_THREADS = min(os.cpu_count() or 1, 4)  # more would wait for Python, and each holds a story


def review_text(text: str, id: str, settings: Settings) -> Review:
    return review_judgment(read_judgment(text), id, settings)


def review_judgment(judgment: Judgment, id: str, settings: Settings) -> Review:
    if not judgment.sentences:
        raise CptpError(f"review.nothing-{_why_nothing(judgment)}")
    checker = load_checker(settings.model)
    with ThreadPoolExecutor(_THREADS) as networks:  # they run beside Python, and beside each other
        begun = [SentenceReviewer(checker, networks, judgment, s) for s in judgment.sentences]
        sentences = [reviewer.conclude(settings.flag_at_s) for reviewer in begun]
    return Review(
        id, judgment, with_disparities(sentences), checker.card.version, law_version(), settings.flag_at_s
    )


def what_if(review: Review, sentence_index: int, charge_index: int, profile: Profile) -> Estimate:
    """The estimate for the same text, had the amounts and circumstances been these."""
    checker = load_checker(load_settings().model)
    if checker.card.version != review.model_version:
        raise CptpError("review.other-model")
    reviewed = review.sentences[sentence_index]
    actual = reviewed.charges[charge_index]
    facts, name = blind(review.judgment, reviewed.sentence.defendant), actual.charge.name or ""
    words = checker.vocabulary.encode(facts.for_charge(name)).rescaled(actual.profile, profile)
    return checker.estimate(checker.answer(words, name, inputs_of(name, profile, facts.period)), name)


def flag_meaning() -> Message:
    """How often the model in use flags real sentences, and how often doubled or halved ones."""
    figures = load_checker(load_settings().model).card.figures
    return message("review.flag-meaning", real=round(figures["flagged"]), altered=round(figures["caught"]))


def _why_nothing(judgment: Judgment) -> str:
    if judgment.appeal and judgment.appeal.outcome is Outcome.REMANDED:
        return "remanded"
    if judgment.unread:
        return "unread"
    if judgment.units:
        return "units"
    return "acquitted" if judgment.acquitted else judgment.kind

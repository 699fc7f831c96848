"""Reviews a judgment: the checker's estimate and the law's findings beside each sentence."""

from dataclasses import replace

from cptp_core.checker.assessment import Assessment, assess
from cptp_core.checker.blind import blind
from cptp_core.checker.estimate import Estimate
from cptp_core.checker.model import Checker, load_checker
from cptp_core.checker.painting import paint
from cptp_core.errors import CptpError
from cptp_core.judgment.facts import Profile
from cptp_core.judgment.model import Charge, Judgment, Outcome, Sentence
from cptp_core.judgment.profile import profile_of
from cptp_core.judgment.reader import read_judgment
from cptp_core.law.checks import check_sentence, law_version
from cptp_core.law.guidelines.calculation import guideline_for
from cptp_core.messages import Message, message
from cptp_core.review.codefendants import with_disparities
from cptp_core.review.flags import compare, compare_total, probation_note, reading_doubts, reason_to_abstain
from cptp_core.review.model import ChargeReview, Review, SentenceReview
from cptp_core.settings import Settings, load_settings


def review_text(text: str, id: str, settings: Settings) -> Review:
    return review_judgment(read_judgment(text), id, settings)


def review_judgment(judgment: Judgment, id: str, settings: Settings) -> Review:
    if not judgment.sentences:
        raise CptpError(f"review.nothing-{_why_nothing(judgment)}")
    checker = load_checker(settings.model)
    sentences = tuple(_review_sentence(checker, judgment, s, settings.flag_at_s) for s in judgment.sentences)
    return Review(
        id, judgment, with_disparities(sentences), checker.card.version, law_version(), settings.flag_at_s
    )


def what_if(review: Review, sentence_index: int, charge_index: int, profile: Profile) -> Estimate:
    """The estimate for the same text, had the amounts and circumstances been these."""
    checker = load_checker(load_settings().model)
    if checker.card.version != review.model_version:
        raise CptpError("review.other-model")
    sentence = review.sentences[sentence_index].sentence
    facts = blind(review.judgment, sentence.defendant)
    name = sentence.charges[charge_index].name or ""
    actual = review.sentences[sentence_index].charges[charge_index].profile
    words = checker.vocabulary.encode(facts).rescaled(actual, profile)
    return assess(checker, words, facts.period, name, profile).answer.estimate


def flag_meaning() -> Message:
    """How often the model in use flags real sentences, and how often doubled or halved ones."""
    figures = load_checker(load_settings().model).card.figures
    return message("review.flag-meaning", real=round(figures["flagged"]), altered=round(figures["caught"]))


def _review_sentence(
    checker: Checker, judgment: Judgment, sentence: Sentence, flag_at_s: float
) -> SentenceReview:
    facts = blind(judgment, sentence.defendant)
    words = checker.vocabulary.encode(facts)

    def review_charge(charge: Charge) -> tuple[ChargeReview, Assessment | None]:
        profile = profile_of(judgment, sentence.defendant, charge.name or charge.written)
        guideline = guideline_for(judgment, sentence, charge, profile)
        reviewed = ChargeReview(
            charge, abstained=reason_to_abstain(charge), profile=profile, guideline=guideline
        )
        if reviewed.abstained or charge.name is None or charge.term is None:
            return reviewed, None
        assessment = assess(checker, words, facts.period, charge.name, profile)
        if assessment.unsupported:
            return replace(reviewed, abstained=assessment.unsupported), None
        comparison = compare(charge.term.length.in_months, assessment.answer.estimate, flag_at_s)
        return replace(
            reviewed,
            comparison=comparison,
            painting=paint(words, assessment.answer.gates, profile),
            seen=checker.vocabulary.decode(words),
            cautions=(*reading_doubts(sentence, profile, comparison), *assessment.cautions),
        ), assessment

    outcomes = [review_charge(charge) for charge in sentence.charges]
    charges = tuple(reviewed for reviewed, _ in outcomes)
    total = compare_total(sentence, charges, flag_at_s)
    note = None
    if checker.card.knows_probation and len(outcomes) == 1 and (assessment := outcomes[0][1]):
        note = probation_note(
            sentence, assessment.answer.distribution.probation_chance(checker.card.calibration)
        )
    return SentenceReview(
        sentence,
        charges,
        total=None if isinstance(total, Message) else total,
        total_abstained=total if isinstance(total, Message) else None,
        probation_note=note,
        law=check_sentence(judgment, sentence),
    )


def _why_nothing(judgment: Judgment) -> str:
    if judgment.appeal and judgment.appeal.outcome is Outcome.REMANDED:
        return "remanded"
    if judgment.unread:
        return "unread"
    if judgment.units:
        return "units"
    return "acquitted" if judgment.acquitted else judgment.kind

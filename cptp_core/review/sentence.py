"""Reviews one defendant's sentence."""

from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cptp_core.checker.blind import blind
from cptp_core.checker.doubts import cautions_for, why_unsupported
from cptp_core.checker.inputs import inputs_of
from cptp_core.checker.model import Answer, Checker
from cptp_core.checker.painting import paint
from cptp_core.checker.vocabulary import Words
from cptp_core.judgment.model import Charge, Judgment, Sentence
from cptp_core.judgment.profile import profile_of
from cptp_core.law.checks import check_sentence
from cptp_core.law.guidelines.calculation import guideline_for
from cptp_core.messages import Message
from cptp_core.review.flags import compare, compare_total, probation_note, reading_doubts, reason_to_abstain
from cptp_core.review.model import ChargeReview, SentenceReview


class _Begun(NamedTuple):
    review: ChargeReview
    words: Words
    answer: Future[Answer] | None  # None where the checker abstains


class SentenceReviewer:
    """Sets the network going on each charge that it can estimate, and later collects its answers."""

    def __init__(self, checker: Checker, networks: Executor, judgment: Judgment, sentence: Sentence) -> None:
        self._checker, self._judgment, self._sentence = checker, judgment, sentence
        facts, encode = blind(judgment, sentence.defendant), cache(checker.vocabulary.encode)

        def begin(charge: Charge) -> _Begun:
            name = charge.name or charge.written
            words, profile = encode(facts.for_charge(name)), profile_of(judgment, sentence.defendant, name)
            abstained = reason_to_abstain(charge) or why_unsupported(checker.card, words, facts.period, name)
            inputs = inputs_of(name, profile, facts.period)
            answer = None if abstained else networks.submit(checker.answer, words, name, inputs)
            guideline = guideline_for(judgment, sentence, charge, profile)
            review = ChargeReview(charge, abstained=abstained, profile=profile, guideline=guideline)
            return _Begun(review, words, answer)

        self._charges = list(map(begin, sentence.charges))

    def conclude(self, flag_at_s: float) -> SentenceReview:
        law = check_sentence(self._judgment, self._sentence)
        charges = tuple(self._compared(begun, flag_at_s) for begun in self._charges)
        total = compare_total(self._judgment, self._sentence, charges, flag_at_s)
        return SentenceReview(
            self._sentence,
            charges,
            total=None if isinstance(total, Message) else total,
            total_abstained=total if isinstance(total, Message) else None,
            probation_note=self._probation_note(),
            law=law,
        )

    def _compared(self, begun: _Begun, flag_at_s: float) -> ChargeReview:
        (review, words, pending), checker = begun, self._checker
        name, term, profile = review.charge.name, review.charge.term, review.profile
        if not (pending and name and term):
            return review
        answer = pending.result()
        comparison = compare(term.length.in_months, checker.estimate(answer, name), flag_at_s)
        doubts = reading_doubts(self._sentence, profile, comparison)
        return replace(
            review,
            comparison=comparison,
            painting=paint(words, answer.gates, profile),
            seen=checker.vocabulary.decode(words),
            cautions=(*doubts, *cautions_for(checker.card, words, name, profile)),
        )

    def _probation_note(self) -> Message | None:
        card = self._checker.card
        if not (card.knows_probation and len(self._charges) == 1 and (answer := self._charges[0].answer)):
            return None
        return probation_note(self._sentence, answer.result().distribution.probation_chance(card.calibration))

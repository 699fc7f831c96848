"""Reviews one defendant's sentence."""

from concurrent.futures import Executor, Future
from dataclasses import replace

from cptp_core.checker.blind import blind
from cptp_core.checker.doubts import cautions_for, why_unsupported
from cptp_core.checker.inputs import inputs_of
from cptp_core.checker.model import Answer, Checker
from cptp_core.checker.painting import paint
from cptp_core.judgment.model import Judgment, Sentence
from cptp_core.judgment.profile import profile_of
from cptp_core.law.checks import check_sentence
from cptp_core.law.guidelines.calculation import guideline_for
from cptp_core.messages import Message
from cptp_core.review.flags import compare, compare_total, probation_note, reading_doubts, reason_to_abstain
from cptp_core.review.model import ChargeReview, SentenceReview


class SentenceReviewer:
    """Sets the network going on each charge that it can estimate, and later collects its answers."""

    def __init__(self, checker: Checker, networks: Executor, judgment: Judgment, sentence: Sentence) -> None:
        self._checker, self._judgment, self._sentence = checker, judgment, sentence
        facts = blind(judgment, sentence.defendant)
        self._words = words = checker.vocabulary.encode(facts)
        self._charges: list[tuple[ChargeReview, Future[Answer] | None]] = []
        for charge in sentence.charges:
            name = charge.name or charge.written
            profile = profile_of(judgment, sentence.defendant, name)
            abstained = reason_to_abstain(charge) or why_unsupported(checker.card, words, facts.period, name)
            inputs = inputs_of(name, profile, facts.period)
            answer = None if abstained else networks.submit(checker.answer, words, name, inputs)
            guideline = guideline_for(judgment, sentence, charge, profile)
            self._charges.append(
                (ChargeReview(charge, abstained=abstained, profile=profile, guideline=guideline), answer)
            )

    def conclude(self, flag_at_s: float) -> SentenceReview:
        law = check_sentence(self._judgment, self._sentence)
        seen = self._checker.vocabulary.decode(self._words)
        charges = tuple(
            self._compared(replace(charge, seen=seen), answer.result(), flag_at_s) if answer else charge
            for charge, answer in self._charges
        )
        total = compare_total(self._judgment, self._sentence, charges, flag_at_s)
        return SentenceReview(
            self._sentence,
            charges,
            total=None if isinstance(total, Message) else total,
            total_abstained=total if isinstance(total, Message) else None,
            probation_note=self._probation_note(),
            law=law,
        )

    def _compared(self, reviewed: ChargeReview, answer: Answer, flag_at_s: float) -> ChargeReview:
        name, term, profile = reviewed.charge.name, reviewed.charge.term, reviewed.profile
        assert name and term  # or the checker would have abstained
        comparison = compare(term.length.in_months, self._checker.estimate(answer, name), flag_at_s)
        cautions = (
            *reading_doubts(self._sentence, profile, comparison),
            *cautions_for(self._checker.card, self._words, name, profile),
        )
        painting = paint(self._words, answer.gates, profile)
        return replace(reviewed, comparison=comparison, painting=painting, cautions=cautions)

    def _probation_note(self) -> Message | None:
        card = self._checker.card
        if card.knows_probation and len(self._charges) == 1 and (answer := self._charges[0][1]):
            return probation_note(
                self._sentence, answer.result().distribution.probation_chance(card.calibration)
            )
        return None

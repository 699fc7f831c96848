"""What a search for similar cases asks. Nothing in it depends on the sentence under review."""

import re
from dataclasses import dataclass, replace
from datetime import date

from cptp_core.errors import CptpError
from cptp_core.judgment.charges import official_name
from cptp_core.judgment.facts import Profile
from cptp_core.judgment.model import Judgment
from cptp_core.judgment.sections import words_of
from cptp_core.precedents.catchphrases.model import catchphrases
from cptp_core.precedents.courts import Tier, higher_court, tiers_for
from cptp_core.precedents.model import Entry, Precedent, Reading
from cptp_core.precedents.periods import Period, period_of
from cptp_core.precedents.reading import reading_of
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy

RECENT_YEARS = 3
_PHRASES = 8
_LEAST_SCORE = 0.01
_ABOUT_PENALTY = lazy(
    "徒刑|拘役|管制|缓刑|死刑|罚金|量刑|判处|处罚|免[予除]|监禁|矫正|再犯罪|社区|第.{1,8}条|建议|惩"
)


@dataclass(frozen=True, slots=True)
class Question:
    """One defendant on one charge. Either is empty where the text does not tell."""

    defendant: str
    charge: str
    profile: Profile
    story: str
    phrases: tuple[str, ...]
    itself: Precedent  # without its sentences
    day: date
    tiers: dict[Tier, set[str]]

    @property
    def recent_since(self) -> date:
        return date(self.day.year - RECENT_YEARS, self.day.month, min(self.day.day, 28))

    def period(self, charge: str = "") -> Period:
        return period_of(charge or self.charge, self.day)


def questions_of(reading: Reading, judgment: Judgment) -> list[Question]:
    case = reading.precedent
    shared = (
        reading.story,
        _phrases(reading.story, judgment),
        replace(case, entries=()),
        case.heard or date.today(),
        tiers_for(case, higher_court(clean(reading.text).text)),
    )
    return [Question(e.defendant, e.charge, e.profile, *shared) for e in case.entries or [Entry("", "")]]


def question_for(judgment: Judgment, defendant: str, charge: str) -> Question:
    """`charge` is the official name, or else the written one."""
    questions = questions_of(reading_of(judgment, ""), judgment)
    return next((q for q in questions if (q.defendant, q.charge) == (defendant, charge)), questions[0])


def only_question(questions: list[Question], defendant: str, charge: str) -> Question:
    """The one that fits the names typed, either of which may be empty."""
    fitting = [
        question
        for question in questions
        if defendant in ("", question.defendant)
        and (official_name(charge) or charge) in ("", question.charge)
    ]
    if len(fitting) != 1:
        choices = ", ".join(f"{question.defendant} {question.charge}" for question in questions)
        raise CptpError("precedents.which-charge", choices=choices)
    return fitting[0]


def _phrases(story: str, judgment: Judgment) -> tuple[str, ...]:
    """From the story and the court's reasons, less whatever touches on the penalty."""
    clauses = re.split("[，。；：]", words_of(judgment.text, judgment.sections.reasoning))
    reasons = "，".join(clause for clause in clauses if clause and not _ABOUT_PENALTY.search(clause))
    found = catchphrases(f"{story}。{reasons}", 2 * _PHRASES)
    return tuple(p.text for p in found if p.score >= _LEAST_SCORE and not p.text.endswith("罪"))[:_PHRASES]

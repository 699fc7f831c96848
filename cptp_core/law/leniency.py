"""What a judgment says of going below a band, for one defendant's charge."""

from dataclasses import dataclass

from cptp_core.judgment.model import Charge
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.mitigation import Ground, grounds_for
from cptp_core.law.wording import joined, say
from cptp_core.messages import Message, message
from cptp_core.text.span import Span

_APPROVAL = "最高人民法院(?:[依法复核后予以]{0,6})核准|报请?最高人民法院|层报"
_MITIGATES = "减轻(?!了|被害|损|其?[民赔责]|危害)|法定刑(?:幅度)?[以之]下|[降下]一?[档格]"
# Not 可以从轻或者减轻处罚, which only recites the choice.
_DECIDES = r"(?<![或者、和及/与并])(?<!从轻)减轻(?:处罚|判处)(?![或、的情]|，?(?:或者?)?免)"


@dataclass(frozen=True, slots=True)
class Leniency:
    grounds: tuple[Ground, ...]  # that stand for this defendant
    hinted: bool  # some ground is spoken of, by anyone and of anyone
    granted: bool  # the court speaks of 减轻, if only to recite it
    decided: Span | None  # it resolves on 减轻, and on nothing less
    approved: bool  # the Supreme People's Court has approved, or is to

    @property
    def applies(self) -> bool:
        return self.granted and self.hinted

    @property
    def words(self) -> Message:
        names = [message(f"facts.{each.factor}") if each.factor else each.name for each in self.grounds]
        return joined(names or [say("no-named-ground")])


def leniency_in(case: Case, charge: Charge, band: Band) -> Leniency:
    reasoning = case.judgment.sections.reasoning if case.reasoned else case.body
    possible = grounds_for(charge.name or "", band, case.trial.last)
    factors = case.profile(charge).factors
    grounds = tuple(
        ground
        for ground in possible
        if (ground.factor in factors if ground.factor else case.mentions(ground.words, reasoning))
    )
    hinted = any(_hinted(case, ground, reasoning) for ground in possible)
    decided = case.reasons.affirms(_DECIDES)
    wavers = any(case.reasons.find("从轻.{0,4}减轻|减轻.{0,4}从轻")) or (
        not case.alone and any(case.reasons.find("从轻"))
    )
    return Leniency(
        grounds,
        hinted=hinted or bool(grounds),
        granted=bool(case.mentions(_MITIGATES, reasoning) or case.cites("63")),
        decided=None if wavers else decided,
        approved=bool(case.mentions(_APPROVAL, case.body)),
    )


def _hinted(case: Case, ground: Ground, reasoning: Span | None) -> bool:
    if ground.article == "67":  # whose third paragraph, on confession, is no ground
        cited = any((each.article, each.paragraph) in (("67", 1), ("67", 2)) for each in case.cited)
    else:
        cited = bool(ground.factor and case.cites(ground.article))
    return cited or bool(case.mentions(ground.words, reasoning))

"""The order to recover or return the proceeds (art. 64)."""

from cptp_core.judgment.facts import Factor, Measure
from cptp_core.law.case import Case
from cptp_core.law.general import provision
from cptp_core.law.wording import Results, finding, not_run, say, yuan

_ORDERED = "追缴|退[赔缴还出回赃]|[发返归]还|赔偿|没收(?!个人|财产)|赃[款物]|[违非]法所得|犯罪所得"
_RECOVERED = (
    "(?<!未)(?<!未能)(?<!未予)(?<!没有)(?<!无法)"
    "(?:追[缴回]|退[赔缴还出回赃清交给]|清退|[发返归偿交送]还|还[清款]|还给被害|赔[偿付]|上[缴交]|[起缴]获|扣押|[领找挽夺索]回|收缴|人赃"
    "|查获[^，。]{0,12}(?:赃|被[盗抢骗])|(?:赃|被[盗抢骗])[^，。]{0,12}查获)"
)


def check(case: Case) -> Results:
    rule = provision("proceeds")
    charge = next((each for each in case.sentence.charges if each.name in rule.charges), None)
    if (
        not charge
        or not case.reasoned
        or case.factors & {Factor.ATTEMPT, Factor.PREPARATION, Factor.DISCONTINUATION}
    ):
        return
    sections = case.judgment.sections
    if case.mentions(_ORDERED, sections.verdict) or case.mentions(
        _RECOVERED, sections.facts, sections.reasoning
    ):
        return
    if amount := case.profile(charge).amounts.get(Measure.MONEY):
        words = say("proceeds", charge=charge.written, amount=yuan(amount.value))
        yield finding("proceeds", words, rule.citation, amount.span, charge.span)
    else:
        yield not_run("proceeds", "no-basis", charge=charge.written, basis="犯罪数额")

"""The articles that the reasoning cites, against the charges and the verdict."""

from functools import cache

from cptp_core.judgment.model import Charge
from cptp_core.law.bands import charges, versions_of
from cptp_core.law.case import Case
from cptp_core.law.cited import Cited, article_name
from cptp_core.law.general import CODE_IN_FORCE
from cptp_core.law.wording import Results, finding, joined, not_run, say
from cptp_core.text.span import Span

# Articles that define a charge which another punishes, or that turn other conduct into it.
_ALSO = {
    "贪污罪": "382 394 183 271",
    "受贿罪": "385 386 388 163 184",
    "行贿罪": "389 393",
    "职务侵占罪": "183",
    "挪用公款罪": "185 272",
    "挪用资金罪": "185",
    "非国家工作人员受贿罪": "184",
    "盗窃罪": "196 210 253 265",
    "诈骗罪": "210 300",
    "抢劫罪": "267 269 289",
    "故意伤害罪": "238 247 248 289 292 333 234-1",
    "故意杀人罪": "238 247 248 289 292 234-1",
    "强奸罪": "241 259 300 236-1",
    "非法拘禁罪": "241",
    "妨害公务罪": "242",
    "逃税罪": "204",
    "伪造货币罪": "171",
    "窝藏、包庇罪": "362",
    "走私普通货物、物品罪": "154 155 156",
    "走私、贩卖、运输、制造毒品罪": "349 350 355",
}


def check(case: Case) -> Results:
    if not case.reasoned or case.offence.first < CODE_IN_FORCE:  # the old code numbers its articles otherwise
        return
    if not case.cited:
        yield not_run("citations", "no-citation")
        return
    everyone = case.judgment.sentences + case.judgment.units
    fitting = {
        a for sentence in everyone for c in sentence.charges + sentence.carried for a in _articles(c.name)
    }
    strays = [each for each in case.cited if each.article in _owners() and each.article not in fitting]
    uncited = [c for c in case.sentence.charges if c.name and not case.cites(*_articles(c.name))]
    for charge in uncited:
        yield from _uncited(charge, strays)
    if not uncited and case.alone:
        yield from _probation_cited(case)


def _uncited(charge: Charge, strays: list[Cited]) -> Results:
    band = versions_of(charge.name or "")[-1].bands[0]
    own = article_name(band.article) if band.article[0].isdigit() else band.citation
    if strays:
        stray = strays[-1]
        others = joined(_owners()[stray.article])
        words = say(
            "wrong-article", cited=article_name(stray.article), others=others, charge=charge.written, own=own
        )
        yield finding("wrong-article", words, band.citation, stray.span, charge.span)
    elif band.article[0].isdigit():
        yield finding(
            "wrong-article", say("no-article", charge=charge.written, own=own), band.citation, charge.span
        )


def _probation_cited(case: Case) -> Results:
    """Among the articles on which the verdict rests: those of the reasoning's last sentence."""
    sections = case.judgment.sections
    stop = case.mentions("。[^。]*$", sections.reasoning) or Span(0, 0)
    cited = [each.span for each in case.cited if each.article in ("72", "73") and each.span > stop]
    if cited and not case.sentence.probation and not case.mentions("缓", sections.verdict):
        words, citation = say("cites-probation"), "《刑法》第72条、第73条"
        yield finding("wrong-article", words, citation, cited[0], case.sentence.span)


@cache
def _articles(charge: str | None) -> frozenset[str]:
    punishing = {band.article for version in versions_of(charge or "") for band in version.bands}
    return frozenset(punishing | set(_ALSO.get(charge or "", "").split()))


@cache
def _owners() -> dict[str, list[str]]:
    """The charges that each article of the special part punishes."""
    owners: dict[str, list[str]] = {}
    for charge in charges():
        owners.setdefault(versions_of(charge)[-1].bands[0].article, []).append(charge)
    return owners

"""The words of the reasoning that point to a band: a term of art, the band's limits, or its paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cptp_core.judgment.facts import Measure
from cptp_core.judgment.model import Charge
from cptp_core.judgment.terms import Duration, duration_in
from cptp_core.law.band_terms import LESSER, band_terms
from cptp_core.law.bands import Band
from cptp_core.law.case import Case
from cptp_core.law.cited import article_name
from cptp_core.law.ladders import Ladder
from cptp_core.law.reasons import Statement
from cptp_core.law.wording import say
from cptp_core.messages import Message
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

_YEARS = r"[一二三五七十\d]{1,2}年"
_RANGE = lazy(rf"({_YEARS})以上[，、]?(?:({_YEARS})以下)?|({_YEARS})以下")
_NAMES_A_BAND = lazy("徒刑|量刑|幅度|法定刑")
_HARMS = ("死亡", "重伤")  # which are also spoken of in damages, and of the defendant
# Each makes one serious injury a crime, as flight does.
_OTHER_ELEMENT = "[饮醉]酒|酒后|[吸毒][食品毒]{1,3}后|无证驾|(?:无|未取得)[^，。]{0,6}驾驶[资证]|严重超载"
_AS_ELEMENT = "(?:重复评价|入罪|定罪(?:要件|情节|条件)|构罪)"
_COUNTED_ALREADY = (
    f"因[^，。]{{0,6}}逃逸[^。]{{0,6}}[负担]|逃逸[^。]{{0,80}}{_AS_ELEMENT}|{_AS_ELEMENT}[^。]{{0,80}}逃逸"
)


@dataclass(frozen=True, slots=True)
class Sign:
    """Something in the judgment that points to a band."""

    band: Band
    why: Message
    span: Span | None = None
    citation: str = ""  # besides the band's own
    term: str = ""
    certain: bool = False

    @property
    def grades_sum(self) -> bool:
        """The court's one word on this defendant's sum, which fixes the band from both sides."""
        return self.certain and self.term.startswith("数额")


@dataclass(frozen=True, slots=True)
class _Mention:
    sign: Sign
    statement: Statement
    doubted: bool


def signs_of(case: Case, charge: Charge, ladder: Ladder) -> tuple[list[Sign], list[Sign]]:
    """Those that firmly hold for this defendant's charge, and those that may."""
    if len(case.sentence.charges) == 1:
        surely = maybe = list(case.reasons.statements)
    else:
        surely, maybe = case.reasons.about(charge.name or "")
    paragraphs = list(_paragraphs(case, ladder))
    ranges = sorted(_ranges(case, ladder, surely), key=lambda sign: sign.band.min_months)
    firm = [sign for sign in _firm_terms(case, ladder, surely) if not _is_element(case, charge, ladder, sign)]
    if ranges:  # the court has said which band its words lead to
        firm = [sign for sign in firm if sign.grades_sum or sign.band.min_months <= ranges[0].band.min_months]
    possible = [each.sign for each in _mentions(case, ladder, maybe) if not each.doubted]
    if not case.alone and not any(sign.grades_sum for sign in firm):
        possible += _of_anyone(case, ladder)
    return (
        [*firm, *ranges[:1], *(paragraphs if case.simple else ())],
        [*possible, *_ranges(case, ladder, maybe), *paragraphs],
    )


def _firm_terms(case: Case, ladder: Ladder, statements: Sequence[Statement]) -> Iterator[Sign]:
    """Those that the court states as it convicts, or elsewhere and without denying them.

    Of two grades of a sum, the lower is the firm one.
    """
    mentions = list(_mentions(case, ladder, statements))
    denied = {each.sign.term for each in mentions if each.doubted}
    convicting = case.reasons.convicting()

    def convicts(each: _Mention) -> bool:
        return each.statement.sentence in convicting and not each.statement.contested

    def stands(each: _Mention) -> bool:
        aside = each.statement.contested or each.sign.term in _HARMS
        return each.sign.term not in denied and (each.statement.sentence in convicting or not aside)

    stated = [m for m in mentions if not (m.doubted or m.statement.adopted) and (convicts(m) or stands(m))]
    grades = {each.sign.term: each.sign.band.min_months for each in stated if each.sign.term[:2] == "数额"}
    for each in stated:
        term = each.sign.term
        if term not in grades:
            plain = case.simple and convicts(each) and term != "逃逸"
        elif grades[term] == min(grades.values()):
            plain = len(grades) == 1 and case.reasons.is_own(each.statement)
        else:
            continue
        yield replace(each.sign, certain=plain and term not in denied)


def _is_element(case: Case, charge: Charge, ladder: Ladder, sign: Sign) -> bool:
    """Whether the term is part of the offence itself, and so raises no band."""
    if LESSER in ladder[0].terms:
        return sign.band in ladder[1:2]
    if sign.term == "情节严重" and (charge.name or "").startswith("聚众扰乱"):  # the role sets the band
        return True
    if sign.term != "逃逸" or not sign.span:
        return False
    # Flight can be what makes an accident a crime (法释〔2000〕33号第2条), and leaving is not yet flight.
    criminal = Measure.DEATHS in case.profile(charge).amounts or case.reasons.affirms(_OTHER_ELEMENT)
    counted = case.mentions(_COUNTED_ALREADY, case.judgment.sections.reasoning)
    return not criminal or bool(counted) or not case.mentions("逃逸", sign.span)


def _of_anyone(case: Case, ladder: Ladder) -> Iterator[Sign]:
    """Among several defendants, a term may be meant for more than the one last named."""
    for term, span in _first_uses(case.judgment.text, case.judgment.sections.reasoning or Span(0, 0)).items():
        if sign := _by_term(ladder, term, span):
            yield sign


@lru_cache(maxsize=1)  # each defendant asks for the same text
def _first_uses(text: str, within: Span) -> dict[str, Span]:
    cleaned = clean(text)
    uses: dict[str, Span] = {}
    for term, span in band_terms(cleaned.text, cleaned.locate(within)):
        uses.setdefault(term, cleaned.original(*span))
    return uses


def _by_term(ladder: Ladder, term: str, span: Span) -> Sign | None:
    """With the lightest band that has the term."""
    band = next((band for band in ladder if term in band.terms), None)
    return Sign(band, say("by-term", term=term), span, term=term) if band else None


def _mentions(case: Case, ladder: Ladder, statements: Sequence[Statement]) -> Iterator[_Mention]:
    for statement in statements:
        for term, within in band_terms(statement.text):
            if sign := _by_term(ladder, term, case.reasons.span(statement, within)):
                yield _Mention(sign, statement, statement.doubts(within))


def _ranges(case: Case, ladder: Ladder, statements: Sequence[Statement]) -> Iterator[Sign]:
    """Where the court names the band by its limits: 应在三年以上七年以下量刑."""
    for statement in statements:
        for found in _RANGE.finditer(statement.text) if _NAMES_A_BAND.search(statement.text) else ():
            low, high = duration_in(found[1] or ""), duration_in(found[2] or found[3] or "")
            if band := next((band for band in ladder if _has_limits(band, low, high)), None):
                yield Sign(band, say("by-range"), case.reasons.span(statement, Span(*found.span())))


def _has_limits(band: Band, low: Duration | None, high: Duration | None) -> bool:
    starts = band.min_months == low.months if low else band.min_months <= 6
    return starts and (not high or band.max_months == high.months)


def _paragraphs(case: Case, ladder: Ladder) -> Iterator[Sign]:
    """The lightest band of each cited paragraph, where the bands stand in several."""
    for cited in case.own_cited if len({(band.article, band.paragraph) for band in ladder}) > 1 else ():
        place = cited.article, cited.paragraph
        if band := next((band for band in ladder if (band.article, band.paragraph) == place), None):
            why = say("by-paragraph", place=f"{article_name(band.article)}第{band.paragraph}款")
            yield Sign(band, why, cited.span)

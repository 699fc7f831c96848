"""The sentencing circumstances in a judgment, with who claims them and whether they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from cptp_core.judgment.claims import DEFENCE, Claim
from cptp_core.judgment.cues import CAME_WHEN_CALLED, CUES, EARLIER_SENTENCE, SIGNS, Cue
from cptp_core.judgment.discourse import Clause, Discourse, read_discourse
from cptp_core.judgment.facts import Circumstance, Factor, Part, Stance
from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.model import Sections
from cptp_core.judgment.speaking_of import last_named
from cptp_core.text.patterns import lazy

_DENIED_BEFORE = lazy(
    r"(?:不(?:能|应|宜|易|予|可|足以|得)?当?以?(?:被|对其|认为|依法)?(?:构成|属|是|系|具有|具备|符合|成立|认定|存在|视为|以|按|算|适用|作|认为)"
    r"|[未没](?:有|能|予)?(?!成年|遂|满|得逞|掌握|发觉|受到|被)|(?<![毫并均])无(?!前科|异议|故|端|证|视|偿|罪|期)|并[无非]|而非|不予|拒不|拒绝|难以认定|否认|不如实)"
    r"(?:(?!但|而是|且|并|前科、|劣迹、|能够|仍|即|就|便|(?<!及)时|前|下|后|系|的情况|异议).){0,18}$|[不非]$"
)
_DENIED_AFTER = lazy(
    r"[^，；但]{0,8}?(?:不能?成立|不予以?认定|不能认定|未果|未成(?!年)|不属实|无法(?:认定|查实|核实))"
)
_HYPOTHETICAL = lazy(r"是否|能否|如果|假如|即使|即便|若|所谓|无论|不论|《[^》]+$|规定[：，]?“[^”]*$")
_DEFINITION = lazy(
    r"”?(?:是指|系指|的(?:认定|构成|成立)?(?:条件|要件|前提)是|必须|须|应当?(?:同时)?具备|要求|的本质|制度|和立功|若干|(?!具结书)[^，《]*》)"
)
_DOCUMENT = lazy(r"书|材料|证明|经过|笔录|说明|查询|记录|凭证|收据|票据|情况")
_EXHIBIT = lazy(r"[^，、；。并]{0,7}(?:书|说明|证明|材料|[查记]表|记录|查询|凭证|收据)[、，；等及和]")
_MADE = lazy("出具|签[署订]|达成|取得|获得|提交")
_CONCLUDES = lazy("证[实明]|认[为定]|据此|追究|起诉|以被告人")
_OWN_DOING = lazy(f"{MARK}|被告人|抓|揭发|检举")
_SOMEONE_ELSE = lazy(r"(?:同案[犯人]|另案|证人|[上下]家)[^，]*$")
_CHARGE = lazy(
    r"(?:[在就对犯其]|^)(?:所犯|犯)?([\u4e00-\u9fff、]{2,24}?)(?:犯罪|罪)(?:中|部分|系|属(?!于?不同)|具有|构成|有|是)"
)
_FRAME = lazy(
    r"(?:在|主动(?:如实)?(?:交[代待]|供述)了?)([\u4e00-\u9fff、]{2,24}?)(?:犯罪|罪|案)?(?:中|的?(?:犯罪事实|罪行)|的事实)"
)
_OF_ONE_OFFENCE = {
    *(Factor.PRINCIPAL, Factor.RINGLEADER, Factor.ACCESSORY, Factor.COERCED),
    *(Factor.ATTEMPT, Factor.PREPARATION, Factor.DISCONTINUATION, Factor.SURRENDER),
}
_OF_THE_CASE = {Factor.VICTIM_FAULT, Factor.CHILD_VICTIM, Factor.GANG_RAPE, Factor.TELECOM}
# These fall to all who are named with them: those who strike together, or whom a victim forgives.
_SHARED = {Factor.WEAPON, Factor.HOME_ENTRY, Factor.PICKPOCKETING, Factor.FORGIVENESS, Factor.RECONCILIATION}
_IN_COURT = {Factor.COURT_ADMISSION, Factor.PLEA}  # to say so in court is to do it
_ACTS = {Factor.RESTITUTION, Factor.COMPENSATION, Factor.FORGIVENESS, Factor.RECONCILIATION}


def find_circumstances(text: str, sections: Sections, names: Sequence[str]) -> tuple[Circumstance, ...]:
    """Every mention, in the text's order. `profile_of` decides between those that disagree."""
    discourse = read_discourse(text, sections, names)
    found = [c for factor, cue in CUES.items() for c in _mentions(discourse, factor, cue)]
    found += _earlier_sentences(discourse)
    if sections.reasoning is None:
        found += _signs(discourse, found)
    found = _settle(discourse, found)
    return tuple(sorted(found, key=lambda circumstance: circumstance.span or (0, 0)))


def _mentions(discourse: Discourse, factor: Factor, cue: Cue) -> Iterator[Circumstance]:
    for found, index in discourse.find(cue.words):
        clause = discourse.clauses[index]
        before, after = discourse.around(found, index)
        near = max(found.start() - 400, 0), found.end() + 400
        if not cue.fits(before, after) or (cue.context and not cue.context.search(discourse.text, *near)):
            continue
        if _HYPOTHETICAL.search(before) or "是否" in found[0] or _DEFINITION.match(after):
            continue
        in_court = (
            factor in _IN_COURT and clause.part is not Part.REASONING and not _by_counsel(discourse, clause)
        )
        if not (cue.exhibit or (in_court and not _EXHIBIT.match(after))) and _is_exhibit(
            discourse, clause, before, after
        ):
            continue
        if factor not in _ACTS and _SOMEONE_ELSE.search(before) and not _OWN_DOING.search(before):
            continue
        denied = bool(_DENIED_BEFORE.search(before) or found.groupdict().get("no"))
        denied |= clause.voice.claim is None and bool(_DENIED_AFTER.match(after))
        claim = None if in_court else clause.voice.claim
        stance = _stance(claim, clause.part, denied)
        if stance is None:
            continue
        yield Circumstance(
            factor,
            stance,
            discourse.original(*found.span()),
            _whose(discourse, clause, factor, before),
            claim.claimant if claim else "",
            clause.part,
            _confined_to(discourse, index, factor, before),
        )


def _is_exhibit(discourse: Discourse, clause: Clause, before: str, after: str) -> bool:
    """Whether the words only name a document, or are a witness's."""
    if _EXHIBIT.match(after) and not _MADE.search(before):
        return True
    if clause.part is not Part.EVIDENCE:
        return False
    opening = discourse.text[clause.sentence.start : clause.start] + before
    return bool(_DOCUMENT.match(after)) or not _CONCLUDES.search(opening)


def _by_counsel(discourse: Discourse, clause: Clause) -> bool:
    return "辩护" in discourse.text[clause.sentence.start : clause.start + len(clause.text)]


def _stance(claim: Claim | None, part: Part, denied: bool) -> Stance | None:
    """None where the words settle nothing, as with a denial that the court leaves unanswered."""
    if claim and claim.accepted is False:
        return None if denied else Stance.REJECTED
    if claim and claim.accepted is None and (claim.claimant == DEFENCE or part is Part.ALLEGED):
        return None if denied else Stance.CLAIMED
    return Stance.REJECTED if denied else Stance.FOUND


def _whose(discourse: Discourse, clause: Clause, factor: Factor, before: str) -> tuple[str, ...]:
    if factor in _OF_THE_CASE:
        return ()
    shared = factor in _SHARED
    named = last_named(discourse.marked, before, as_agents=not shared)
    if nearest := tuple(name for name in named if name in clause.subjects + clause.agents):
        return nearest
    if shared:
        return clause.subjects and tuple(dict.fromkeys(clause.agents + clause.subjects))
    return clause.agents


def _confined_to(discourse: Discourse, index: int, factor: Factor, before: str) -> str:
    """The charge named in the clause, or for some factors earlier in the sentence: 在抢劫犯罪中，…"""
    if confined := _CHARGE.search(before):
        return confined[1]
    if factor not in _OF_ONE_OFFENCE:
        return ""
    earlier = [clause.text for clause in discourse.earlier(index, 12)]
    if factor is Factor.SURRENDER:  # which seldom is, so a frame reaches it only within the same point
        earlier = list(takewhile(lambda words: not words.endswith("；"), earlier))
    frames = (_FRAME.search(words) or _CHARGE.search(words) for words in (before, *earlier))
    return next((frame[1] for frame in frames if frame), "")


def _earlier_sentences(discourse: Discourse) -> Iterator[Circumstance]:
    """A prior record in the heading, where each defendant's paragraph opens with the name."""
    text, (start, end) = discourse.text, discourse.parties
    procedure = re.compile(r"提起公诉|起诉书指控|指控(?:原审)?被告|一案，").search(text, start, end)
    persons: tuple[str, ...] = ()
    opens = rf"(?:被告人|上诉人)[^，。]{{0,20}}?({MARK})|"
    for found in re.compile(opens + EARLIER_SENTENCE).finditer(
        text, start, procedure.start() if procedure else end
    ):
        if found[1]:
            persons = discourse.marked.named(found[1]) if len(discourse.marked.names) > 1 else ()
        elif "本案" not in found[0]:
            span = discourse.original(*found.span())
            yield Circumstance(Factor.PRIOR_RECORD, Stance.FOUND, span, persons, part=Part.PARTIES)


def _signs(discourse: Discourse, found: list[Circumstance]) -> list[Circumstance]:
    """Where no court has spoken, the deeds from which it would find a circumstance stand for it."""
    confessions = {c.stance for c in found if c.factor is Factor.CONFESSION}
    signs = [c for factor, cue in SIGNS.items() for c in _mentions(discourse, factor, cue)]
    if Stance.FOUND in confessions:
        signs += _mentions(discourse, Factor.SURRENDER, CAME_WHEN_CALLED)
    silent = confessions == {Stance.REJECTED}
    return [c for c in signs if c.stance is Stance.FOUND and not (silent and c.factor is Factor.SURRENDER)]


def _settle(discourse: Discourse, found: list[Circumstance]) -> list[Circumstance]:
    """Gives an open claim the stance that the court takes on that circumstance elsewhere."""
    rulings: dict[tuple[Factor, str], Stance] = {}
    for c in found:
        if c.stance is not Stance.CLAIMED and c.part is Part.REASONING:
            for person in c.persons or ("",):
                if rulings.get((c.factor, person)) is not Stance.FOUND:
                    rulings[c.factor, person] = c.stance

    def ruling(c: Circumstance) -> Stance:
        return next((rulings[c.factor, p] for p in (*c.persons, "") if (c.factor, p) in rulings), c.stance)

    return [replace(c, stance=ruling(c)) if c.stance is Stance.CLAIMED else c for c in found]

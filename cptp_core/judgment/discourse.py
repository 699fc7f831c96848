"""The facts and the reasoning as clauses: who speaks, of whom, and what the court answers."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from cptp_core.judgment.claims import DEFENCE, PROSECUTION, Voice, voices
from cptp_core.judgment.facts import Part
from cptp_core.judgment.mentions import MARK, Marked, mark_names
from cptp_core.judgment.model import Sections
from cptp_core.judgment.offences import names_an_offence
from cptp_core.judgment.preparation import prepare
from cptp_core.judgment.speaking_of import UNNAMED, Names, agents_of, subjects_of
from cptp_core.text.clean import clean
from cptp_core.text.patterns import lazy
from cptp_core.text.span import Span

# An unpunctuated text is cut into pieces, so that the work on each stays bounded.
_OPENS = r"经(?:本院|法庭|依法|开庭)?审理查明|(?<![并及，])上述事实，"  # even where the full stop is missing
_SENTENCE = lazy(rf"[^。](?:[^。经上]|(?!{_OPENS})[经上]){{0,1499}}+[。”]*")
_WORDS = "[^，；：。]{1,200}+"
_THOUSANDS = r"，(?<=\d，)(?=\d{3}(?![\d年、]))"
_CLAUSE = lazy(rf"{_WORDS}(?:{_THOUSANDS}{_WORDS}){{0,10}}+[，；：。”]*")

ITEM = (
    r"(?:（[\d一二三四五六七八九十]{1,3}）、?|\d{1,2}[、.）]"
    r"|[一二三四五六七八九十]{1,3}、|[⑴-⒛①-⑳㈠-㈩]|第.{1,3}[起笔]：?)"
)
DATE = r"(?:(?:19|20)\d\d年|[同当次]年|[一二][九〇0O].{2}年)"
_NEW_ITEM = lazy(rf"(?:事实[一二三四五六七八九十])?{ITEM}(?!\d{{1,3}}[万元克])")
_NEW_EPISODE = lazy(rf"{_NEW_ITEM.pattern}|(?:{MARK}|被告人|[于在自又、])*(?:{DATE}|[同次]月\d)")
_OPENERS = ("；", "：", "查明，", "指控，", "认定，")  # an item or an episode may begin after these
_NARRATION = lazy(rf"(?:^|[：；])(?:{ITEM}[^，。；]{{0,40}}?)?{ITEM}(?:被告人{MARK})?[于在自]?{DATE}")
_HEADING = lazy(rf"{ITEM}(?:关于)?[^，。；：]{{0,30}}?(?:罪|事实|部分)(?:：|。|{ITEM}|{DATE}|被告人)")
_NEXT_OFFENCE = lazy(
    rf"[二三四五六七八九十]、被告人{MARK}(?![^，]{{0,8}}(?:[的犯]|辩解|辩称|提[交供出]))[^：]{{20}}"
)

_CHARGE_HEADING = lazy(
    rf"(?:{ITEM}|关于)(?:被告人|{MARK}|[、犯]|关于|涉嫌)*([\u4e00-\u9fff、]{{2,16}}?)"
    rf"(?:罪|犯罪|部分|的?(?:犯罪)?事实|(?=[：。]|{ITEM}|(?:19|20)\d\d年|被告人))"
)

_FINDS = lazy(
    r"(?:审理|庭审|本院|[二再]审|^经)(?:后|依法)?(?:查明|认定(?=[，：]))|(?:原判|原审|一审|判决|法院)(?:经审理)?(?:认定|查明)(?!的)"
)
_ADDS = lazy(r"(?:本院|二审)?(?:另|又|还|再|同时)(?:经审理)?查|综上")
_ACCUSES = lazy(
    r"(?:检察院|机关|起诉书|自诉人.{0,6})[^，。对]{0,40}?(?:指控|诉称|控诉)(?![的其]|犯罪|事实|罪名)|^指控"
)
_AGREES = lazy(
    r"(?:与|同).{0,25}(?:指控|原判|[一原]审|起诉).{0,20}?(?<!不)(?:一致|相同|相符|无异)"
    r"|(?:指控|原判|[一原]审).{0,40}事实.{0,4}(?:清楚|属实|正确|成立)"
)
_PROSECUTOR_ARGUES = lazy(
    r"(?:公诉机关|检察院|检察机关|公诉人|检察员|该院)[^，。]{0,6}(?:认为|提出|建议|意见)|抗诉"
)
_LOWER_COURT_REASONS = lazy(r"(?:原判|原审|一审|法院)(?:法院|判决)?(?:经?审理)?认为")
_DEFENCE_ARGUES = lazy(
    r"辩称|辩解(?:称|：|，?[其自]|认为|意见|理由)|辩护(?:意见|称|观点)|(?:辩护人|值班律师)(?![^，。]*(?:异议|提[供交]|出示))"
    r"|上诉(?:称|理由|提出|意见|认为)|提出上诉|原告人[^，。]{0,40}(?:诉称|要求|请求|诉请)|代理人[^，。]{0,20}(?:提出|认为|意见)"
)
_PROVES = lazy(
    r"(?:[上前]述|以上|该|本[起节案]).{0,12}(?:事实|指控|证据).{0,200}(?:证据|证实|证明|佐证|为证|证言)"
    r"|(?:下列|以下|如下)[^，。]{0,20}证据|证据(?:如下|有|：)|(?:提供|提交|出示|宣读|列举)了.{0,200}(?:证据|证言)"
    rf"|^{ITEM}(?:书证|物证|证人|[^，。]{{0,30}}(?:证言|陈述|供述|笔录|证实))|^证人.{{0,12}}证[言实明]"
    r"|^[^，。]{0,30}(?:证言|陈述|供述|笔录)[，：]?证[实明]|^[^“”\"：]*(?<![自忘])我(?![国省市县区院局方])"
)
_SIGN_OF_PROOF = lazy("[证述录我]")  # in every match of the last, and quicker to seek
_PROOF_GOES_ON = lazy(r"(?:下列|以下|如下)[^，。]{0,20}证据|证据(?:如下|：)|：" + f"{ITEM}|：$|^{ITEM}|^证人")
_PROOF_ENDS = lazy(r"(?:足以认定|予以(?:确认|采信|认定|采纳))。$")
_TESTIMONY = lazy(r"证[实明言]|我(?![国省市县区院局])|(?<!如实)供述|陈述|笔录")


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    text: str
    sentence: Span
    part: Part
    voice: Voice
    subjects: Names  # the defendants last spoken of
    agents: Names  # those of whom it is said, leaving out any who are only acted on
    item: int  # counts the numbered items; 0 outside any
    episode: int  # counts the dated events
    heading: str  # the charge under which it is told, after a heading such as 二、受贿罪

    @property
    def scene(self) -> tuple[int, int]:
        """A numbered item, or an episode outside one."""
        return (self.item, 0) if self.item else (0, self.episode)


@dataclass(frozen=True)
class Discourse:
    """Positions are in `text`, in which each defendant is one character."""

    marked: Marked
    clauses: tuple[Clause, ...]
    starts: tuple[int, ...]
    parties: Span

    @property
    def text(self) -> str:
        return self.marked.cleaned.text

    @cached_property
    def actors(self) -> dict[tuple[int, int], dict[str, None]]:
        """The defendants who appear in each scene, where there are several to tell apart."""
        actors: dict[tuple[int, int], dict[str, None]] = defaultdict(dict)
        for clause in self.clauses if len(self.marked.names) > 1 else ():
            actors[clause.scene].update(dict.fromkeys(self.marked.named(clause.text)))
        return actors

    @property
    def asides(self) -> list[Span]:
        """Where the facts give evidence or argument, in the original."""
        runs = groupby(self.clauses, lambda clause: clause.part in (Part.EVIDENCE, Part.ARGUMENT))
        return [self.original(*_extent(list(clauses))) for aside, clauses in runs if aside]

    @property
    def headed(self) -> list[tuple[Span, str]]:
        """Each passage under a charge's heading, in the original."""
        runs = groupby(self.clauses, lambda clause: clause.heading)
        return [(self.original(*_extent(list(clauses))), charge) for charge, clauses in runs if charge]

    def items_without(self, defendant: str) -> list[Span]:
        """The numbered items that tell only of other defendants, in the original.

        None for a defendant whom no item names, as the story may spell the name otherwise.
        """
        theirs = [span for span, actors in self._named_items if defendant not in actors]
        return theirs if len(theirs) < len(self._named_items) else []

    @cached_property
    def _named_items(self) -> list[tuple[Span, dict[str, None]]]:
        """Each numbered item of the story that gives all its actors by name."""
        items = []
        for item, group in groupby(self.clauses, lambda clause: clause.item):
            clauses = list(group)
            (start, end), actors = _extent(clauses), self.actors.get(clauses[0].scene)
            told = clauses[0].part in (Part.ALLEGED, Part.FINDINGS)
            if item and told and actors and not UNNAMED.search(self.text, start, end):
                items.append((self.original(start, end), actors))
        return items

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], int]]:
        """Each match in the facts and the reasoning, with the index of the clause in which it starts."""
        if self.clauses:
            for found in pattern.finditer(self.text, self.starts[0], self.clauses[-1].sentence.end):
                index = bisect_right(self.starts, found.start()) - 1
                if found.start() < self.clauses[index].sentence.end:
                    yield found, index

    def around(self, found: re.Match[str], index: int) -> tuple[str, str]:
        """The words of its clause before and after a match."""
        clause = self.clauses[index]
        return clause.text[: found.start() - clause.start], clause.text[found.end() - clause.start :]

    def earlier(self, index: int, count: int) -> list[Clause]:
        """Up to `count` clauses before this one in its sentence, nearest first."""
        sentence = self.clauses[index].sentence
        return [c for c in reversed(self.clauses[max(index - count, 0) : index]) if c.sentence == sentence]

    def original(self, start: int, end: int) -> Span:
        return self.marked.cleaned.original(start, end)


def _extent(clauses: list[Clause]) -> Span:
    return Span(clauses[0].start, clauses[-1].start + len(clauses[-1].text))


def read_discourse(text: str, sections: Sections, names: Sequence[str]) -> Discourse:
    return _read(text, sections, tuple(names))


@lru_cache(maxsize=2)  # amounts and circumstances ask for the same text
def _read(text: str, sections: Sections, names: tuple[str, ...]) -> Discourse:
    spellings = [clean.__wrapped__(name).text for name in names]  # past the cache, which is for documents
    marked = mark_names(prepare(clean(text), sections.facts or Span(0, 0)), names, spellings)
    parties, facts, reasoning = (
        marked.cleaned.locate(span or Span(0, 0))
        for span in (sections.parties, sections.facts, sections.reasoning)
    )
    words = marked.cleaned.text
    told, reasoned = ([Span(*s.span()) for s in _SENTENCE.finditer(words, *at)] for at in (facts, reasoning))
    roles = _parts([sentence.of(words) for sentence in told]) + [(Part.REASONING, "")] * len(reasoned)
    clauses = tuple(sorted(_clauses(marked, told + reasoned, roles), key=lambda clause: clause.start))
    return Discourse(marked, clauses, tuple(clause.start for clause in clauses), parties)


def _parts(sentences: list[str]) -> list[tuple[Part, str]]:
    """Each sentence's part, and the party whose words it gives.

    The story may be told several times: by the prosecution, the court below and this court. The last
    full telling stands; where the court only agrees with the one before, that one does.
    """
    rows: list[tuple[Part, str, int]] = []
    part, speaker, teller, telling, proof_open = Part.FINDINGS, "", "", 0, False
    full = {0}
    agreeing: set[int] = set()
    for sentence in sentences:
        opening = sentence[:70]
        argues = _DEFENCE_ARGUES.search(opening)
        finds = _FINDS.search(opening)
        proves = _PROVES.search(sentence) if _SIGN_OF_PROOF.search(sentence) else None
        if _ADDS.match(opening) and not (part is Part.ARGUMENT and opening.startswith("综上")):
            part, speaker, proof_open = Part.FINDINGS, teller if opening.startswith("综上") else "", False
        elif finds and not (argues and argues.start() < finds.start()) and not _is_exhibit(part, sentence):
            part, speaker, teller, telling, proof_open = Part.FINDINGS, "", "", telling + 1, False
            if _AGREES.search(sentence[:150]):
                agreeing.add(telling)
        elif _LOWER_COURT_REASONS.search(opening) and not argues:
            part, speaker, proof_open = Part.FINDINGS, "", False
        elif (
            argues
            and not (proof_open and re.search("供述[与和及、]?辩解", opening))
            and not (proves and proves.start() < argues.start())
        ):
            part, speaker, proof_open = Part.ARGUMENT, DEFENCE, False
        elif _PROSECUTOR_ARGUES.search(opening):
            part, speaker, proof_open = Part.FINDINGS, PROSECUTION, False
        elif _ACCUSES.search(opening) and not _opens_with(proves) and "异议" not in sentence:
            part, speaker, proof_open = Part.FINDINGS, PROSECUTION, False
            teller = PROSECUTION if telling == 0 else teller
        elif proves and not _NARRATION.match(sentence):
            part, speaker = Part.EVIDENCE, ""
            proof_open = bool(_PROOF_GOES_ON.search(sentence)) or (proof_open and "上述" not in opening)
        elif part is Part.EVIDENCE and (
            _resumes(sentence) if proof_open else not _TESTIMONY.search(sentence)
        ):
            part, speaker, proof_open = Part.FINDINGS, teller, False
        elif part is Part.ARGUMENT and opening.startswith("经查"):
            part, speaker = Part.FINDINGS, ""
        if _PROOF_ENDS.search(sentence):
            proof_open = False
        if part is Part.FINDINGS and telling not in agreeing and re.search(DATE, sentence):
            full.add(telling)
        rows.append((part, speaker, telling))
    stands = max(full)
    return [
        (Part.ALLEGED if part is Part.FINDINGS and telling < stands else part, speaker)
        for part, speaker, telling in rows
    ]


def _is_exhibit(part: Part, sentence: str) -> bool:
    """Whether a finding is an earlier judgment's, quoted as an exhibit."""
    return part is Part.EVIDENCE and bool(re.match(ITEM, sentence))


def _opens_with(proves: re.Match[str] | None) -> bool:
    return proves is not None and proves.start() < 70


def _resumes(sentence: str) -> bool:
    """Whether the story goes on here, after the exhibits for its last episode."""
    opens = _NARRATION.match(sentence) or _HEADING.match(sentence) or _NEXT_OFFENCE.match(sentence)
    return bool(opens) and not _TESTIMONY.search(sentence)


def _charge_in(words: str) -> str:
    heading = _CHARGE_HEADING.match(words)
    return f"{heading[1]}罪" if heading and names_an_offence(heading[1]) else ""


def _clauses(marked: Marked, sentences: list[Span], roles: list[tuple[Part, str]]) -> Iterator[Clause]:
    text = marked.cleaned.text
    cut = [list(_CLAUSE.finditer(text, *sentence)) for sentence in sentences]
    spoken = iter(list(voices([[c[0] for c in clauses] for clauses in cut], roles)))
    subjects: Names = ()
    agents: Names = ()
    items = item = episode = 0
    previous, telling, heading = None, None, ""
    for sentence, (part, _), clauses in zip(sentences, roles, cut, strict=True):
        if part is not previous:
            item, episode, previous, subjects, agents = 0, episode + 1, part, (), ()
        for clause in clauses:
            words = clause[0]
            opens = clause.start() == sentence.start or text.endswith(_OPENERS, 0, clause.start())
            if opens and _NEW_ITEM.match(words):
                item = items = items + 1
            elif opens and _ADDS.match(words):
                item = 0
            episode += opens and bool(_NEW_EPISODE.match(words) or _ADDS.match(words))
            if part in (Part.ALLEGED, Part.FINDINGS, Part.REASONING):  # a new telling starts without one
                heading, telling = _charge_in(words) or (heading if part is telling else ""), part
            if len(marked.names) > 1:
                agents = agents_of(marked, words, agents, opens=opens)
                subjects = subjects_of(marked, words, subjects)
            yield Clause(
                clause.start(), words, sentence, part, next(spoken), subjects, agents, item, episode, heading
            )

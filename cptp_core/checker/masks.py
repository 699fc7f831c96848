"""Covers people, places, dates and numbers with placeholders. Each mask keeps the text's length."""

import re
from collections.abc import Iterable
from enum import StrEnum

from ahocorasick_rs import AhoCorasick, MatchKind

from cptp_core.text.numerals import FIRST, NUMBER
from cptp_core.text.patterns import lazy
from cptp_core.text.surnames import COMMON_SURNAMES


class Mask(StrEnum):
    """Private-use characters, which cannot run into a word."""

    DEFENDANT = "\ue000"
    PERSON = "\ue001"
    PLACE = "\ue002"
    DATE = "\ue003"
    MONEY = "\ue004"
    WEIGHT = "\ue005"
    ALCOHOL = "\ue006"
    NUMBER = "\ue007"
    NOTHING = "\ue008"


_HAN = "\u4e00-\u9fff"
_MASKS = f"{Mask.DEFENDANT}-{Mask.NOTHING}"
_UNITS = "元万千百克年月日时点次人名岁个辆部支把包袋台件根张只条头株棵枚发粒颗吨亩米余多"
# What tells apart people who share a masked name: 张某甲, 张某2, 张*乙.
_ORDINAL = rf"(?:[甲乙丙丁戊己庚辛壬癸]|(?:\d|[A-G])(?![\da-zA-Z.{_UNITS}])|\d(?=(?:19|20)\d\d年))"
_MASKED_NAME = lazy(
    rf"(?:欧阳|上官|司马|诸葛|[{COMMON_SURNAMES}](?:[{_HAN}](?=某))??|[{_HAN}](?=某))(?:某++|[*×xX]++(?!\d\d))"
    rf"(?![省市县区镇乡村路街]){_ORDINAL}?"
    rf"|[{COMMON_SURNAMES}](?:[甲乙丙戊己庚](?![基醇酮苯醛])|\d(?![\da-zA-Z.{_UNITS}]))"
)
_NAME_TAIL = lazy(rf"(?:某|(?<=[*×xX])[*×xX])*{_ORDINAL}?")
_ROLE = (
    "被害人|受害人|被告人|证人|同案人|同案犯|上诉人|原告人|伙同|纠集|[吸购]毒人员"
    "|民警|死者|失主|审判[长员]|陪审员|书记员"
)
_FULL_NAME = lazy(
    rf"(?:(?:{_ROLE})|[{Mask.DEFENDANT}{Mask.PERSON}]、)([{COMMON_SURNAMES}][{_HAN}]{{1,2}})"
    rf"|(?<=[、，。与和同给向对])([{COMMON_SURNAMES}][{_HAN}]{{1,2}})(?=（(?:均?另案|均?已判|均?在逃|[男女]，))"
)
_ORDINARY = lazy(
    "陈述|周围|周边|马上|黄金|方面|许[多可]|余款|金[项手额戒耳]|高[位处速]|于[当同次案]|严重|曾[经因多]|任何|何时|房[间屋内门]|钱[财款包物]|符合|常|施救|毛发"
)
_AFTER_NAME = (
    "的在与和及于等因被将对从到向以系是为称持用把见后就即均也又未已所受家处打驾轻死伤头面左右现人发身手"
)

_DATE = lazy(
    r"(?=[\d一二三四五六七八九十同当次去该本])(?:"  # passes quickly over other characters
    r"(?:[12]\d{3}|[一二][〇零一二三四五六七八九O0]{3}|[同当次去该本])年(?:[\d一二三四五六七八九十元]{1,3}月份?)?"
    r"(?:[\d一二三四五六七八九十]{1,3}[日号])?|(?<![\d个])[\d一二三四五六七八九十]{1,2}月份?(?:[\d一二三四五六七八九十]{1,3}[日号])?"
    r"|[12]\d{3}[-./]\d{1,2}[-./]\d{1,2}|[同当次]日|\d{1,2}日|\d{1,2}[时点：](?:\d{1,2}分?)?(?:许|左右)?)"
)
_ABOUT = "[余多]?"
QUANTITIES: dict[str, re.Pattern[str]] = {
    Mask.ALCOHOL: lazy(
        rf"({NUMBER})(?:mg|毫克)[/∕╱每]?(100|[一壹]?百)?(?:ml|毫升)", re.IGNORECASE, keys="毫升 l L"
    ),
    Mask.MONEY: lazy(
        rf"(?=[人￥¥{FIRST}])(?:人民币)?[￥¥]?({NUMBER}){_ABOUT}([万亿])?{_ABOUT}(?:元|圆|块钱|(?<=万)某)(?:人民币)?整?",
        keys="元 圆 块钱 万某",
    ),
    Mask.WEIGHT: lazy(
        rf"({NUMBER}){_ABOUT}(千克|公斤|kg|毫克|克|g(?![a-z]))", re.IGNORECASE, keys="克 公斤 g G"
    ),
}
_NUMBER = lazy(
    rf"(?<![第\da-zA-Z])(?:{NUMBER})(?={_ABOUT}(?:[次人名岁辆部支把包袋台件根张只条头株棵枚发粒颗吨亩份起处刀]|周岁|[立平]方|公顷|公里))"
)
_BACKGROUND = lazy(
    "(?:汉|回|满|藏|苗|彝|壮|侗|瑶|白|傣|黎|佤|畲|水|土|羌|怒|京|蒙古?|维吾尔|维|布依|朝鲜|土家|哈尼|哈萨克|傈僳|高山|拉祜|东乡|纳西|景颇"
    "|柯尔克孜|达斡尔|仫佬|布朗|撒拉|毛南|仡佬|锡伯|阿昌|普米|塔吉克|乌孜别克|俄罗斯|鄂温克|德昂|保安|裕固|塔塔尔|独龙|鄂伦春|赫哲|门巴|珞巴"
    "|基诺|少数民)族|(?:小学|初中|高中|中专|中技|职高|大专|大学|本科|专科|研究生|硕士|博士)+(?:文化程度|文化|学历|毕业|肄业)|半?文盲",
    keys="族 文化 文盲 学历 毕业 肄业",
)
_PARTICULARS = lazy(rf"（(?:[男女]，[^（）。]{{0,80}}|[^（）。]{{0,40}}{Mask.NOTHING}[^（）。]{{0,40}})）")
# A place runs back from its last 省, 市, 路 and so on to the punctuation or the preposition before it.
_IN_PLACE = rf"[^\W{_MASKS}在至到往从的与了沿被将对给把及是去于由系向任驶入经]"
_PLACE_END = (
    r"省|(?<![超上门夜集])市(?![场值价民])|自治[区州县旗]|[县镇](?!静)|(?<![地辖禁猎护禁])区(?![别分域])|[盟旗]|(?<![老同])乡"
    r"|(?<!农)村(?![民委])|街道?|大道|(?<![道线电走带铁一半马公])路(?![过边上面人])|胡同|巷|苑"
)
_PLACE = lazy(
    rf"(?<!{_IN_PLACE}){_IN_PLACE}+(?=[省市自县镇区盟旗乡村街大路胡巷苑])(?:{_PLACE_END})",
    keys="省 市 自治 县 镇 区 盟 旗 乡 村 街 大道 路 胡同 巷 苑",
)


def mask(text: str, defendants: Iterable[str], others: Iterable[str] = ()) -> str:
    """`text` is cleaned. The defendants get one placeholder, and everyone else another."""
    text = re.sub(f"[{_MASKS}]", Mask.NOTHING, text)
    text = _cover_names(text, dict.fromkeys(others, Mask.PERSON) | dict.fromkeys(defendants, Mask.DEFENDANT))
    for placeholder, quantity in QUANTITIES.items():
        text = _cover(quantity, placeholder, text)
    text = _cover(_MASKED_NAME, Mask.PERSON, text)
    text = _cover(_DATE, Mask.DATE, text)
    text = _cover_names(text, dict.fromkeys(_introduced_names(text), Mask.PERSON))
    text = _cover(_BACKGROUND, Mask.NOTHING, text)
    text = _cover(_PARTICULARS, Mask.NOTHING, text)
    places = _PLACE.finditer(text.replace("*", "X").replace("×", "X"))  # which stand for letters
    text = _covered(text, ((*place.span(), Mask.PLACE) for place in places))
    return _cover(_NUMBER, Mask.NUMBER, text)


def _cover(pattern: re.Pattern[str], placeholder: str, text: str) -> str:
    return _covered(text, ((*found.span(), placeholder) for found in pattern.finditer(text)))


def _cover_names(text: str, placeholders: dict[str, Mask]) -> str:
    names = [name for name in placeholders if len(name) > 1]
    covers = []
    for index, start, end in AhoCorasick(names, MatchKind.LeftmostLongest).find_matches_as_indexes(text):
        tail = _NAME_TAIL.match(text, end)
        longer = tail.end() if tail else end  # 张某甲 is not 张某
        covers.append((start, longer, placeholders[names[index]] if longer == end else Mask.PERSON))
    return _covered(text, covers)


def _covered(text: str, covers: Iterable[tuple[int, int, str]]) -> str:
    pieces, done = list[str](), 0
    for start, end, placeholder in covers:
        if start >= done:
            pieces += text[done:start], placeholder * (end - start)
            done = end
    return "".join([*pieces, text[done:]])


def _introduced_names(text: str) -> set[str]:
    """Names that follow a role, as in 被害人王小明. A third character counts if it is always there."""
    candidates = {
        name for found in _FULL_NAME.finditer(text) if not _ORDINARY.match(name := found[1] or found[2])
    }
    stems = sorted({name[:2] for name in candidates})
    thirds: dict[str, set[str]] = {stem: set() for stem in stems}
    for index, _, end in AhoCorasick(stems).find_matches_as_indexes(text):
        thirds[stems[index]].add(text[end : end + 1])
    return {
        name if thirds[name[:2]] == {name[2:]} and name[2:] not in _AFTER_NAME else name[:2]
        for name in candidates
    }

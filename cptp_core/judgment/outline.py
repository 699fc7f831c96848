"""How a story is divided: numbered items, dated episodes, additions, and headings that name a charge."""

from cptp_core.judgment.mentions import MARK
from cptp_core.judgment.offences import names_an_offence
from cptp_core.text.patterns import lazy

ITEM = (
    r"(?:（[\d一二三四五六七八九十]{1,3}）、?|\d{1,2}[、.）]"
    r"|[一二三四五六七八九十]{1,3}、|[⑴-⒛①-⑳㈠-㈩]|第.{1,3}[起笔]：?)"
)
DATE = r"(?:(?:19|20)\d\d年|[同当次]年|[一二][九〇0O].{2}年)"
NEW_ITEM = lazy(rf"(?:事实[一二三四五六七八九十])?{ITEM}(?!\d{{1,3}}[万元克])")
NEW_EPISODE = lazy(rf"{NEW_ITEM.pattern}|(?:{MARK}|被告人|[于在自又、])*(?:{DATE}|[同次]月\d)")
OPENERS = ("；", "：", "查明，", "指控，", "认定，")  # an item or an episode may begin after these
ADDS = lazy(r"(?:本院|二审)?(?:另|又|还|再|同时)(?:经审理)?查|综上")
_CHARGE_HEADING = lazy(
    rf"(?:{ITEM}|关于)(?:被告人|{MARK}|[、犯]|关于|涉嫌)*([\u4e00-\u9fff、]{{2,16}}?)"
    rf"(?:罪|犯罪|部分|的?(?:犯罪)?事实|(?=[：。]|{ITEM}|(?:19|20)\d\d年|被告人))"
)


def charge_in_heading(words: str) -> str:
    heading = _CHARGE_HEADING.match(words)
    return f"{heading[1]}罪" if heading and names_an_offence(heading[1]) else ""

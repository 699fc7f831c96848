"""Where a court stands, and the four tiers of the rules on searching similar cases."""

from enum import StrEnum

from cptp_core.judgment.mentions import MASK
from cptp_core.precedents.model import Authority, Precedent
from cptp_core.text.patterns import lazy

_LISTED = """北京京 天津津 河北冀 山西晋 内蒙古内 辽宁辽 吉林吉 黑龙江黑 上海沪 江苏苏 浙江浙
安徽皖 福建闽 江西赣 山东鲁 河南豫 湖北鄂 湖南湘 广东粤 广西桂 海南琼 重庆渝 四川川 贵州黔 云南云
西藏藏 陕西陕 甘肃甘 青海青 宁夏宁 新疆新"""
PROVINCES = {entry[-1]: entry[:-1] for entry in _LISTED.split()}
# 示例省 is where the fictional samples were tried.
_PROVINCE = lazy(
    rf"(?:中华人民共和国)?({'|'.join(PROVINCES.values())}|示例)(?:省|市|(?:壮族|回族|维吾尔)?自治区)?"
)
_HIGHER_COURT = lazy("(?:通过本院|直接)[^。]{0,8}?(?:向|上诉[于至到])([^，。]{2,30}?人民法院)")
_CITY = lazy(".+?(?:市|自治州|地区|盟)")
_CODE = lazy(rf"）([{''.join(PROVINCES)}])(\d\d)(?:\d\d)?刑")  # as numbered since 2016
_MUNICIPALITIES = "京津沪渝"  # whose districts' codes do not tell their intermediate court


class Tier(StrEnum):
    GUIDING = "guiding"
    SUPREME = "supreme"
    HIGH = "high"
    LOCAL = "local"  # this court and the one above it
    OTHER = "other"  # outside the four


def province_of(court: str, number: str = "") -> str:
    if named := _PROVINCE.match(court):
        return named[1]
    coded = _CODE.search(number)
    return PROVINCES[coded[1]] if coded else ""


def higher_court(text: str) -> str:
    """The court that a cleaned judgment names for an appeal."""
    named = _HIGHER_COURT.search(text)
    return named[1] if named else ""


def circles(case: Precedent) -> set[str]:
    """Names for the groups of courts that should heed this case."""
    if case.authority is Authority.GUIDING:
        return {Tier.GUIDING}
    if case.authority is Authority.TYPICAL or case.court.endswith("最高人民法院"):
        return {Tier.SUPREME}
    if case.authority is Authority.PROCURATORATE:
        return set()
    if case.province and (case.authority is Authority.PROVINCIAL or "高级人民法院" in case.court):
        return {f"high:{case.province}"}
    return _own(case.court, case.province) | (_district(case) if "中级" in case.court else set())


def tiers_for(case: Precedent, higher_court: str = "") -> dict[Tier, set[str]]:
    """The circles that make up each tier for the court that decides this case."""
    above = _own(higher_court, case.province) or (set() if "中级" in case.court else _district(case))
    return {
        Tier.GUIDING: {Tier.GUIDING},
        Tier.SUPREME: {Tier.SUPREME},
        Tier.HIGH: {f"high:{case.province}"},
        Tier.LOCAL: _own(case.court, case.province) | above,
    }


def tier_of(case: Precedent, tiers: dict[Tier, set[str]]) -> Tier:
    own = circles(case)
    return next((tier for tier, wanted in tiers.items() if own & wanted), Tier.OTHER)


def _own(court: str, province: str) -> set[str]:
    name = _without_province(court)
    return {f"court:{province}{name}"} if name and not _is_masked(name) else set()


def _district(case: Precedent) -> set[str]:
    """The city whose intermediate court hears its appeals, by name and by code."""
    city, code = _CITY.match(_without_province(case.court)), _CODE.search(case.number)
    names = [city and city[0], code and code[1] not in _MUNICIPALITIES and code[1] + code[2]]
    return {f"over:{name}" for name in names if name and not _is_masked(name)}


def _is_masked(name: str) -> bool:
    """Two courts that are both published as **区人民法院 need not be the same one."""
    return not set(MASK).isdisjoint(name)


def _without_province(court: str) -> str:
    court = "".join(court.split())
    named = _PROVINCE.match(court)
    return court[named.end() :] if named else court

"""The terms of art that tell one band from another, as the statute and the courts word them."""

import re
from collections.abc import Iterator

from cptp_core.text.span import Span

# A wording that contains another comes before it.
_TERMS = {
    "数额特别巨大": "[数金税价差]额?[均已属系为]{0,2}特别巨大",
    "数额巨大": "[数金税价差]额[均已属系为]{0,2}巨大",
    "数额较大": "[数金税价]额[均已属系为]{0,2}较大",
    "数量特别巨大": "数量特别巨大",
    "数量巨大": "数量巨大",
    "数量较大": "数量较大",
    "数量大": "数量大",
    "少量毒品": "少量毒品|不满[十1]0?克",
    "情节特别严重": "情节[均属]?特别严重|特别严重的?情[节形]",
    "情节特别恶劣": "情节[均属]?特别恶劣|特别恶劣的?情[节形]",
    "情节严重": "情节[均属]?严重|严重的?情节",
    "情节恶劣": "情节[均属]?恶劣|恶劣的?情节",
    "情节较重": "情节较重|较重情节",
    "情节较轻": "情节较轻",
    "后果特别严重": "后果特别严重|特别严重的?后果",
    "后果严重": "后果严重|(?<!未造成)严重的?后果",
    "特别重大损失": "特别重大的?损失",
    "重大损失": "重大的?损失",
    "逃逸致人死亡": "因?逃逸而?[导以]?致使?.{0,6}?死亡",
    "逃逸": "逃逸",
    "不退还": "不退还",
    "特别残忍": "特别残忍",
    "死亡": "死亡",
    "重伤": "重伤",
    "首要分子": "首要分子",
    "积极参加": "积极参加",
    "其他参加": "其他参加|一般参加",
    "纠集多次": "纠集他人多次|多次纠集",
    "持械": "持械",
    "入户抢劫": "入户抢劫|入室抢劫",
    "多次抢劫": "多次抢劫",
    "持枪抢劫": "持枪抢劫",
    "冒充军警": "冒充军警",
    "轮奸": "轮奸",
}
_NAMES = tuple(_TERMS)
_ANY = re.compile("|".join(f"({wording})" for wording in _TERMS.values()))


def band_terms(text: str, within: Span | None = None) -> Iterator[tuple[str, Span]]:
    """Each term in the text, by its usual name."""
    for found in _ANY.finditer(text, *(within or (0, len(text)))):
        yield _NAMES[(found.lastindex or 1) - 1], Span(*found.span())

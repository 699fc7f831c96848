"""Fictional judgments built around a verdict, and sentences in a short notation."""

from cptp_core.cli.read import months
from cptp_core.judgment.reader import read_judgment

FACTS = "2018年3月5日，被告人在示例市一处车棚窃得电动自行车一辆，价值人民币3200元。"
CLOSING = "如不服本判决，可在十日内提出上诉。\n审判员　甲某某\n二〇一八年七月九日\n书记员　乙某某\n"


def heading(names):
    return "".join(f"被告人{name}，男，1990年2月1日出生，汉族，住示例市。\n" for name in names)


def first_instance(verdict, names=("周山",), parties=None, facts=FACTS):
    return (
        "示例市南屏区人民法院\n刑事判决书\n（2018）示0101刑初12号\n公诉机关示例市南屏区人民检察院。\n"
        f"{parties or heading(names)}"
        "示例市南屏区人民检察院以南检刑诉〔2018〕9号起诉书提起指控。本院公开开庭审理了本案。现已审理终结。\n"
        f"经审理查明：{facts}\n本院认为，指控成立。依照《中华人民共和国刑法》之规定，判决如下：\n{verdict}\n{CLOSING}"
    )


def on_appeal(
    below, ruling, names=("周山",), facts=FACTS, found="经审理查明的事实与原判一致，本院予以确认。"
):
    appellant, *others = names
    return (
        "示例市中级人民法院\n刑事判决书\n（2018）示01刑终30号\n原公诉机关示例市南屏区人民检察院。\n"
        f"上诉人（原审被告人）{appellant}，男，1990年2月1日出生。\n"
        + "".join(f"原审被告人{name}，男，1991年3月2日出生。\n" for name in others)
        + "示例市南屏区人民法院审理示例市南屏区人民检察院指控的盗窃一案，"
        "于2018年7月9日作出（2018）示0101刑初12号刑事判决。"
        f"原审被告人{appellant}不服，提出上诉。本院依法审理。现已审理终结。\n"
        f"原判认定：{facts}\n原判认为，指控成立。依照《中华人民共和国刑法》之规定，判决：{below}\n"
        f"{appellant}上诉提出量刑过重，请求改判有期徒刑六个月。\n{found}\n"
        f"本院认为，原判定罪准确。依照《中华人民共和国刑事诉讼法》之规定，判决如下：\n{ruling}\n"
        "本判决为终审判决。\n审判长　丙某某\n二〇一八年九月三日\n"
    )


def read(verdict, names=("周山",), **parts):
    return read_judgment(first_instance(verdict, names, **parts))


def in_short(sentences):
    """`周山 盗窃罪12 诈骗罪6 +抢夺罪10 =24/36`: charges, carried ones, total and probation, in months."""
    return "; ".join(
        " ".join(
            [
                sentence.defendant,
                *(f"{charge.written}{months(charge.term)}" for charge in sentence.charges),
                *(f"+{charge.written}{months(charge.term)}" for charge in sentence.carried),
                f"={months(sentence.total)}"
                + (f"/{sentence.probation.in_months}" if sentence.probation else ""),
            ]
        )
        for sentence in sentences
    )


def unread(judgment):
    spans = [*judgment.unread, *(span for s in (*judgment.sentences, *judgment.units) for span in s.unread)]
    return [span.of(judgment.text) for span in spans]

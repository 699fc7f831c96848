"""Fictional judgments for the library's tests, and a library to put them in."""

import json

from cptp_core.docket.workers import attempt
from cptp_core.files import Document
from cptp_core.judgment.reader import read_judgment
from cptp_core.precedents.library import open_library
from cptp_core.precedents.reading import read_precedent
from cptp_core.precedents.similar import find_similar

OWN_COURT = "江苏省清溪市南屏区人民法院"
BICYCLE = "来到一处停车棚，盗走被害人停放的电动自行车一辆。经鉴定，被盗车辆价值人民币{yuan}元。"
_SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜"


def judgment(
    serial,
    yuan=3000,
    term="有期徒刑七个月",
    year=2019,
    court=OWN_COURT,
    story=BICYCLE,
    charge="盗窃罪",
    reasons="",
    born=1985,
    title="刑事判决书",
    signed=None,
):
    """Each serial number gives another defendant, day and case number."""
    name = defendant(serial)
    return f"""{court}
{title}
{number(serial, year)}
公诉机关清溪市南屏区人民检察院。
被告人{name}，男，{born}年4月12日出生。
检察院指控被告人{name}犯{charge}，向本院提起公诉。现已审理终结。
经审理查明：{year}年{serial // 28 % 4 + 1}月{serial % 28 + 1}日，被告人{name}{story.format(yuan=yuan)}
本院认为，被告人{name}的行为已构成{charge}。{reasons}依照《中华人民共和国刑法》之规定，判决如下：
被告人{name}犯{charge}，判处{term}。
如不服本判决，可在十日内通过本院或者直接向江苏省清溪市中级人民法院提出上诉。
审判员　甲某某
{signed or f"{year}年7月18日"}
书记员　丁某某
"""


def appeal(serial, ruling, court="江苏省清溪市中级人民法院"):
    name = defendant(serial)
    return f"""{court}
刑事判决书
（2019）苏99刑终{serial}号
原公诉机关清溪市南屏区人民检察院。
上诉人（原审被告人）{name}，男，1985年4月12日出生。
南屏区人民法院审理检察院指控原审被告人{name}犯盗窃罪一案，于2019年7月18日作出{number(serial)}刑事判决。\
{name}不服，提出上诉。现已审理终结。
原判认定：2019年1月{serial + 1}日，被告人{name}{BICYCLE.format(yuan=3000)}\
原审法院判决：被告人{name}犯盗窃罪，判处有期徒刑七个月。
本院认为，上诉人{name}的行为已构成盗窃罪。依照《中华人民共和国刑事诉讼法》之规定，判决如下：
{ruling.format(name=name, number=number(serial))}
本判决为终审判决。
审判长　甲某某
2019年10月9日
书记员　丁某某
"""


def published(title, year=2012, yuan=900000):
    return f"""{title}
晏某盗窃案
关键词　刑事　盗窃罪
裁判要点
共用的停车棚不是住所，在其中窃取车辆的，不属于入户盗窃。
基本案情
{year}年6月4日，被告人晏某{BICYCLE.format(yuan=yuan)}
裁判结果
浙江省云岭市石门县人民法院于{year}年12月19日作出刑事判决：被告人晏某犯盗窃罪，判处有期徒刑十年。
裁判理由
法院生效裁判认为，晏某的行为已构成盗窃罪。
"""


def defendant(serial):
    return f"{_SURNAMES[serial % len(_SURNAMES)]}小川"


def number(serial, year=2019):
    return f"（{year}）苏9901刑初{serial}号"


def stock(**texts):
    """The library, with these texts added under their names."""
    library = open_library()
    library.add([read_precedent(id, text) for id, text in texts.items()])
    return library


def similar(library, text, filters=None, top=10):
    return find_similar(library, read_judgment(text), "", "", filters, top)


def ids(findings):
    return [found.match.case.id for found in findings.cases]


def rows_file(path, **texts):
    path.write_text(
        "".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in texts.items()), "utf-8"
    )
    return path


def in_this_process(task, items):
    return (attempt(item.id, task, item) if isinstance(item, Document) else item for item in items)

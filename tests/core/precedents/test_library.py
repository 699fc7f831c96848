from datetime import date
from itertools import islice

import pytest
from library_support import (
    appeal,
    ids,
    in_this_process,
    judgment,
    number,
    published,
    rows_file,
    similar,
)

from cptp_core.errors import CptpError
from cptp_core.files import Failure
from cptp_core.precedents.browsing import browse
from cptp_core.precedents.filters import Filters
from cptp_core.precedents.importing import run_import
from cptp_core.precedents.index import index_folder
from cptp_core.precedents.jobs import SAMPLES, Import, unfinished_import
from cptp_core.precedents.library import Outcome, open_library
from cptp_core.precedents.model import Authority, Status
from cptp_core.precedents.reading import NotAPrecedent, read_precedent

CHANGED = "一、撤销南屏区人民法院{number}刑事判决。二、上诉人{name}犯盗窃罪，判处拘役四个月。"
REMANDED = "一、撤销原判；二、发回南屏区人民法院重新审判。"
UPHELD = "驳回上诉，维持原判。"


def statuses(library):
    return {case.id: case.status for case in library.precedents()}


@pytest.mark.parametrize(
    "copy",
    [
        lambda text: "\r\n".join(text[at : at + 28] for at in range(0, len(text), 28)),
        lambda text: text.replace("钱小川", "钱某某"),
        lambda text: text.replace(number(1), "[2019]苏9901刑初字第001号"),
    ],
    ids=["wrapped", "anonymised", "number respelt"],
)
def test_another_copy_is_a_duplicate(stock, copy):
    library = stock(first=judgment(1))
    [receipt] = library.add([read_precedent("second", copy(judgment(1)))])
    assert (receipt.outcome, receipt.precedent.id, library.size()) == (Outcome.DUPLICATE, "first", 1)


def test_the_same_number_in_another_province_is_another_case(stock):
    far = judgment(1, court="江西省云岭市南屏区人民法院")
    library = stock(far=far, near=judgment(1), appeal=appeal(1, CHANGED))
    assert statuses(library) == {"far": Status.FINAL, "near": Status.REVERSED, "appeal": Status.FINAL}


@pytest.mark.parametrize(
    "draft",
    [
        {"title": "刑事判决书（草稿）"},
        {"title": "刑事判决书（送审稿）"},
        {"signed": "二〇一九年×月×日"},
        {"signed": "二〇一九年七月　日"},
        {"signed": f"{date.today().year}年{date.today().month}月{date.today().day}日"},
    ],
)
def test_a_draft_or_a_judgment_open_to_appeal_is_no_precedent(stock, draft):
    library = stock(draft=judgment(1, **draft))
    assert statuses(library) == {"draft": Status.DRAFT}
    assert ids(similar(library, judgment(2), Filters(any_period=True))) == []
    library.mark([library.find("draft").key], Status.FINAL)
    assert ids(similar(library, judgment(2), Filters(any_period=True))) == ["draft"]


def test_a_day_masked_for_publication_makes_no_draft():
    assert read_precedent("a", judgment(1, signed="二〇一九年七月××日")).precedent.status is Status.FINAL


@pytest.mark.parametrize("order", [1, -1])
def test_the_final_text_takes_the_place_of_its_draft(stock, order):
    texts = [("draft", judgment(1, term="拘役三个月", title="刑事判决书（草稿）")), ("final", judgment(1))]
    assert statuses(stock(**dict(texts[::order]))) == {"final": Status.FINAL}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("ruling", "found"), [(CHANGED, ["appeal"]), (REMANDED, [])])
def test_a_reversed_judgment_is_no_precedent_whichever_came_first(stock, order, ruling, found):
    library = stock(**dict([("trial", judgment(1)), ("appeal", appeal(1, ruling))][::order]))
    assert statuses(library)["trial"] is Status.REVERSED
    assert ids(similar(library, judgment(2))) == found


def test_an_upheld_judgment_and_its_appeal_count_once(stock):
    library = stock(trial=judgment(1), appeal=appeal(1, UPHELD))
    assert statuses(library)["trial"] is Status.FINAL
    assert len(ids(similar(library, judgment(2)))) == 1


def test_revoking_an_earlier_probation_reverses_nothing(stock):
    revoking = judgment(2, term=f"有期徒刑七个月。撤销本院{number(1)}刑事判决的缓刑部分")
    assert set(statuses(stock(earlier=judgment(1), later=revoking)).values()) == {Status.FINAL}


@pytest.mark.parametrize(
    ("title", "name", "authority", "expected"),
    [
        ("指导案例901号", "a", Authority.GUIDING, "指导性案例901号"),
        ("", "指导性案例第902号.docx", Authority.GUIDING, "指导性案例902号"),
        ("（检例第903号）", "a", Authority.PROCURATORATE, "检例第903号"),
        ("入库编号 2099-05-1-221-001", "a", Authority.TYPICAL, "2099-05-1-221-001"),
        ("江苏省高级人民法院参考性案例第9号", "a", Authority.PROVINCIAL, "参考性案例9号"),
        ("", "a", Authority.JUDGMENT, ""),
    ],
)
def test_a_published_case_is_known_by_its_title(title, name, authority, expected):
    text = published(title)
    case = read_precedent(name, text).precedent
    assert (case.authority, case.number, case.decided) == (authority, expected, date(2012, 12, 19))
    assert case.gist.of(text).startswith("共用的停车棚")
    assert [(entry.charge, entry.term.length.months) for entry in case.entries] == [("盗窃罪", 120)]


def test_a_report_names_the_ruling_that_stands():
    appealed = "晏某上诉。浙江省云岭市中级人民法院经审理，于2013年3月5日改判有期徒刑七年。\n裁判理由"
    case = read_precedent("a", published("指导案例901号").replace("裁判理由", appealed)).precedent
    assert (case.court, case.decided, case.entries[0].term) == (
        "浙江省云岭市中级人民法院",
        date(2013, 3, 5),
        None,
    )


def test_a_text_can_be_declared_a_published_case(settings, tmp_path):
    path = rows_file(tmp_path / "a.jsonl", a="2019年3月，被告人某某盗走电动车一辆，其行为构成盗窃罪。")
    [receipt] = run_import(open_library(), Import([path], authority=Authority.TYPICAL), in_this_process)
    assert (receipt.precedent.authority, receipt.precedent.entries[0].charge) == (Authority.TYPICAL, "盗窃罪")


def test_a_judgment_that_cites_a_guiding_case_is_not_one():
    case = read_precedent("a", judgment(1, reasons="参照指导案例901号，")).precedent
    assert (case.authority, case.number) == (Authority.JUDGMENT, number(1))


@pytest.mark.parametrize(
    "text", ["2019年3月，被告人某某盗走电动车一辆。", "民事判决书\n原告甲诉被告乙借款纠纷一案。"]
)
def test_what_is_no_criminal_judgment_is_left_out(text):
    with pytest.raises(NotAPrecedent):
        read_precedent("a", text)


def test_english_needs_its_language_named():
    with pytest.raises(CptpError, match="--language en"):
        read_precedent("a", "The appeal is dismissed with costs.")


def test_an_import_that_is_cut_short_goes_on_where_it_stopped(settings, tmp_path):
    texts = {f"case-{serial}": judgment(serial, 3000 + serial) for serial in range(1, 61)}
    job, library = Import([rows_file(tmp_path / "cases.jsonl", **texts, bad="")]), open_library()
    assert len(list(islice(run_import(library, job, in_this_process), 3))) == 3
    kept = library.size()
    assert 3 <= kept < 60

    *receipts, last = run_import(library, unfinished_import(), in_this_process)
    assert [receipt.id for receipt in receipts] == list(texts) and isinstance(last, Failure)
    assert [receipt.outcome for receipt in receipts].count(Outcome.DUPLICATE) == kept
    assert (library.size(), unfinished_import()) == (60, None)


@pytest.mark.parametrize("typed", ["(2019)苏9901刑初1号", "〔2019〕苏9901刑初字第01号 "])
def test_a_case_is_found_by_its_number_however_typed(stock, typed):
    assert stock(one=judgment(1), two=judgment(2)).find(typed).id == "one"


def test_a_removed_case_is_not_found(stock):
    library = stock(one=judgment(1), two=judgment(2))
    assert len(ids(similar(library, judgment(3)))) == 2
    library.remove([library.find(number(1)).key])
    assert ids(similar(library, judgment(3))) == ["two"]
    with pytest.raises(CptpError, match="no case called"):
        library.find("one")


@pytest.mark.parametrize("harm", ["lost", "meta.json", "*.term"])
def test_the_index_comes_back_from_the_database(stock, harm):
    library = stock(one=judgment(1))
    library.index()
    for path in index_folder().glob("*" if harm == "lost" else harm):
        path.unlink() if harm == "lost" else path.write_bytes(b"damaged")
    assert ids(similar(library, judgment(2))) == ["one"]


def test_an_erasure_leaves_nothing_of_the_case_in_the_index(stock):
    from cptp_core.log.erasure import erase
    from cptp_core.log.log import open_log

    library = stock(one=judgment(1, story="盗走貔貅摆件，价值{yuan}元。"), two=judgment(2))
    assert library.index().frequency("貔貅") == 1
    erase(open_log(), [library.find("one").key])
    assert library.index().frequency("貔貅") == 0  # a case that is merely deleted would still count
    assert [case.id for case in browse(library, Filters(), 5).cases] == ["two"]


def test_the_samples_are_shown_to_no_real_case(settings):
    library = open_library()
    receipts = list(run_import(library, Import([SAMPLES]), in_this_process))
    assert all(r.precedent.fictional and r.precedent.status is Status.FINAL for r in receipts)
    assert ids(similar(library, judgment(1))) == []
    sample = min((SAMPLES.parent / "samples").iterdir()).read_text("utf-8")
    assert similar(library, sample).spread.count >= 5

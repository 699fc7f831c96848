import shutil
from dataclasses import replace
from datetime import date

import pytest
from log_support import library_case, make_review, sentence_review
from sqlalchemy import select

from cptp_core.errors import CptpError
from cptp_core.log.drafts import keep_draft, unfinished_reviews
from cptp_core.log.erasure import due_for_erasure, erase, erasures
from cptp_core.log.log import Log, open_log
from cptp_core.log.merge import Merged, copy_local_log, merge_file
from cptp_core.log.model import Decision, Opinion, Status
from cptp_core.log.overview import overview
from cptp_core.log.restore import restore
from cptp_core.log.upkeep import look_after
from cptp_core.log.verify import verify
from cptp_core.precedents.index import index_folder
from cptp_core.precedents.library import Library
from cptp_core.settings import Settings
from cptp_core.store.backups import back_up
from cptp_core.store.database import file_store
from cptp_core.store.roles import admit
from cptp_core.store.tables import contents, library_texts

REVIEW = make_review(7, sentence_review("欧阳待清", flagged=True))
NOTE = Decision(Opinion.DISAGREE, 0, 0, reason="应予清除的意见")


def traces_of(log):
    """Bytes that only the stored case holds: its names and notes, and pieces of its packed texts."""
    with log.store.read() as connection:
        packed = [
            *connection.scalars(select(contents.c.data)),
            *connection.scalars(select(library_texts.c.text)),
        ]
    words = ["欧阳待清", NOTE.reason, REVIEW.judgment.case_number, REVIEW.id]
    return [data[-24:] for data in packed] + [word.encode() for word in words]


def holders(folder, traces):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(trace in path.read_bytes() for trace in traces)]


def test_nothing_of_the_text_remains_but_the_record_does(log, home):
    id = log.decide(REVIEW, NOTE).id
    library = Library(log.store)
    library.add([library_case(REVIEW, "公布时隐去姓名的同一文书。")])
    library.index()
    traces, key = traces_of(log), log.cases()[0].key
    keep_draft(REVIEW, "0", {"reason": NOTE.reason})
    kept = log.save(make_review(8))
    backup = back_up(log.store).path
    assert backup.name in holders(home, traces)

    assert erase(log, [key], "保管期满") == []
    assert holders(home, traces) == [] and not index_folder().exists()
    assert library.size() == 0 and unfinished_reviews() == []
    for each in (log, Log(file_store(backup))):
        case, [decision] = each.case(key), each.decisions()
        assert (case.erased, case.status, case.flags, decision.id) == (True, Status.OPEN, 1, id)
        assert [(e.author, e.reason) for e in erasures(each, key)] == [(log.author(), "保管期满")]
        assert verify(each.store).problems == () and overview(each).whole.flags_upheld == 1
        assert each.reopen(each.case(kept).review) == make_review(8)
        with pytest.raises(CptpError, match="erased"):
            each.reopen(case.review)


@pytest.mark.parametrize("bring_back", [restore, merge_file])
def test_a_backup_kept_elsewhere_does_not_bring_it_back(log, home, tmp_path, bring_back):
    key = log.save(REVIEW)
    elsewhere = Log(file_store(shutil.copy(back_up(log.store).path, tmp_path / "elsewhere")))
    elsewhere.decide(REVIEW, NOTE)
    traces = traces_of(elsewhere)
    erase(log, [key])
    bring_back(log, tmp_path / "elsewhere")
    assert log.case(key).erased and [d.decision.reason for d in log.decisions()] == [""]
    assert holders(home, traces) == [] and verify(log.store).problems == ()


def test_a_backup_that_cannot_be_cleaned_is_named_until_it_is_gone(log):
    key = log.save(REVIEW)
    backup = back_up(log.store).path
    backup.write_bytes(b"spoiled" * 100)
    for problems in (erase(log, [key]), look_after(log)):
        assert backup.name in problems[0].render("en")
    backup.unlink()
    assert look_after(log) == []


def test_an_erased_case_can_be_saved_again_on_purpose(log):
    erase(log, [log.save(REVIEW)])
    log.decide(REVIEW, NOTE)
    assert look_after(log) == [] and log.reopen(log.case(REVIEW.id).review) == REVIEW
    assert verify(log.store).problems == ()


def test_retention_counts_from_the_judgment_or_else_from_the_saving(log):
    log.save(REVIEW)
    log.save(replace(undated := make_review(8), judgment=replace(undated.judgment, decided=None)))
    days = (date(2024, 3, 1), date(2024, 3, 2), date.max)
    assert [len(due_for_erasure(log, day)) for day in days] == [0, 1, 2]


def test_a_copy_keeps_every_entry_and_a_second_adds_only_what_is_new(server):
    local, shared = open_log(Settings(reviewer="甲")), open_log(Settings(database=server.url()))
    local.decide(REVIEW, NOTE)
    erase(local, [local.save(make_review(1))])
    Library(local.store).add([library_case(REVIEW)])
    shared.decide(REVIEW, Decision(Opinion.AGREE))
    assert copy_local_log(shared) == Merged(entries=4, cases=1, precedents=1)
    assert copy_local_log(shared) == Merged(0, 0, 0)
    local.save(make_review(2))
    assert copy_local_log(shared) == Merged(1, 1, 0)
    assert [d.author for d in shared.decisions()] == [server.owner, f"甲 ({server.owner})"]
    assert shared.case(REVIEW.id).status is Status.OPEN and verify(shared.store).problems == ()
    assert Library(shared.store).text(shared.case(REVIEW.id).key) == REVIEW.judgment.text


def test_the_owners_erasure_reaches_a_colleagues_machine(server, home, tmp_path, monkeypatch):
    role = server.add_role("reviewer")
    owner, colleague = (open_log(Settings(database=server.url(r))) for r in (None, role))
    admit(owner.store, role)
    open_log(Settings()).decide(REVIEW, NOTE)
    copy_local_log(colleague)
    look_after(colleague)
    traces = traces_of(colleague)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("CPTP_HOME", str(tmp_path / "the owner's machine"))
        erase(owner, [owner.cases()[0].key])
    assert len(holders(home, traces)) >= 2
    assert look_after(colleague) == [] and holders(home, traces) == []


def test_a_blank_number_takes_no_other_case_out_of_the_library(log):
    review = make_review(case_number="（2024）虚01刑初××号")
    Library(log.store).add([library_case(review, text="另一件虚构案件。")])
    erase(log, [log.save(review)])
    assert Library(log.store).size() == 1

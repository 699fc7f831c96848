import json
from dataclasses import replace
from zipfile import ZipFile

import pytest
from docket_support import review_by_name
from log_support import make_review
from parser_support import CRASH, HANG, faulty_pdf_parser

from cptp_core.docket import intake, queue
from cptp_core.docket.intake import find_document, work_through
from cptp_core.docket.listing import docket, without_estimate
from cptp_core.docket.size import expected
from cptp_core.errors import CptpError
from cptp_core.files import Document
from cptp_core.log.erasure import erase
from cptp_core.log.figures import counts_of, figures_of
from cptp_core.log.log import open_log
from cptp_core.log.verify import verify
from cptp_core.messages import message
from cptp_core.settings import Settings


def run(settings, *paths, **options):
    queue.enqueue(paths)
    *_, last = work_through(settings, jobs=1, task=review_by_name, **options)
    return last.reviewed, last.known, last.failed


def rows(path, count):
    lines = (json.dumps({"id": str(n), "text": f"第{n}份虚构文书"}) + "\n" for n in range(count))
    path.write_text("".join(lines))
    return path


def test_a_folder_is_listed_worst_first_and_its_failures_stop_nothing(settings, log, tmp_path):
    (folder := tmp_path / "案卷").mkdir()
    texts = {"1": "甲", "2-crash": "crash", "3-warning": "乙", "4-flag": "丙", "5-empty": "", "6-error": "丁"}
    for name, text in (texts | {"7-copy": "\n甲"}).items():
        (folder / name).write_text(text, "utf-8")
    assert expected([folder]) == 7
    reviewed, known, failed = run(settings, folder, tmp_path / "absent")
    assert (reviewed + known, failed, queue.queued()) == (5, 3, [])
    failures = queue.failures(log)
    assert [line.name for line in docket(log.cases(), failures)] == [
        *("6-error", "4-flag", "2-crash", "5-empty", "absent", "3-warning", "1")
    ]
    assert [each.cause.code for each in failures] == ["docket.crashed", "files.empty", "files.missing"]
    assert find_document(failures[0]) == Document("2-crash", "crash")
    hidden = docket(map(without_estimate, log.cases()), [])
    assert [line.name for line in hidden] == ["6-error", "3-warning", "1", "4-flag"]

    (folder / "2-crash").write_text("改好了", "utf-8")
    assert run(settings, folder) == (1, 5, 1)
    queue.dismiss(queue.failures(log)[:1])
    assert [each.name for each in queue.failures(log)] == ["5-empty"]


@pytest.mark.parametrize(("fault", "code"), [(CRASH, "files.crashed"), (HANG, "files.timed-out")])
def test_a_docket_of_two_outlives_a_parser(tmp_path, fault, code):
    (tmp_path / "1.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "2.txt").write_text("甲", "utf-8")
    with faulty_pdf_parser(fault):
        assert run(Settings(), tmp_path / "1.pdf", tmp_path / "2.txt") == (1, 0, 1)
    assert [each.cause.code for each in queue.failures(open_log(Settings()))] == [code]


def test_work_resumes_where_it_stopped(settings, log, tmp_path):
    queue.enqueue([path := rows(tmp_path / "rows.jsonl", 150)])
    reports = work_through(settings, jobs=1, task=review_by_name)
    stopped = next(progress for progress in reports if progress.reviewed)
    reports.close()
    assert len(log.cases()) == stopped.reviewed < 150 and queue.queued() == [path]
    assert run(settings) == (150 - stopped.reviewed, stopped.reviewed, 0)
    assert verify(log.store).entries == expected([path]) == 150


def test_again_reviews_what_the_log_has(tmp_path):
    log = open_log(Settings())
    log.save(replace(make_review(text="第0份虚构文书"), model_version="older"))
    with ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(rows(tmp_path / "rows.jsonl", 1))
    assert run(Settings(), tmp_path / "all.zip") == (0, 1, 0)
    assert run(Settings(), tmp_path / "all.zip", again=True) == (1, 0, 0)
    [case] = log.cases()
    assert log.reopen(case.review).model_version == "model-1"


def test_a_scan_waits_for_confirmation_and_an_erased_case_stays_out(home, tmp_path, monkeypatch):
    log = open_log(Settings())
    erase(log, [log.save(make_review(text="已清除的文书"))])
    documents = [
        Document("scan.pdf", "扫描出的文字", needs_confirmation=True),
        Document("old", "已清除的文书"),
    ]
    monkeypatch.setattr(intake, "read_documents", lambda paths: documents)
    assert run(Settings(), tmp_path) == (0, 0, 2)
    assert [each.cause.code for each in queue.failures(log)] == ["docket.unconfirmed", "docket.erased"]
    assert [case.erased for case in log.cases()] == [True]
    log.save(make_review(text="扫描出的文字"))
    assert [each.name for each in queue.failures(log)] == ["old"]


def test_a_missing_model_stops_the_import_and_blames_no_case(tmp_path):
    from cptp_core.paths import RESOURCES

    queue.enqueue([RESOURCES / "samples"])
    with pytest.raises(CptpError, match="no complete model"):
        list(work_through(Settings(model=str(tmp_path)), jobs=1))
    assert queue.queued() and queue.failures(open_log(Settings())) == []


def test_a_slip_in_the_judgment_keeps_it_from_being_listed_as_clean():
    review = make_review()
    slips = (message("reading.not-listed", name="甄虚构"),)
    slipped = replace(review, judgment=replace(review.judgment, slips=slips))
    assert [counts_of(figures_of(each))["warnings"] for each in (review, slipped)] == [0, 1]

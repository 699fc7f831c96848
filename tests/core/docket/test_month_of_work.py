"""A thousand real judgments, from import to decisions, reports, backup and restore."""

import csv
import json
from collections import Counter
from zipfile import ZipFile

from cptp_core.docket import queue
from cptp_core.docket.intake import work_through
from cptp_core.docket.listing import docket
from cptp_core.log.model import Case, Decision, Opinion, Outcome, Status, trouble_of
from cptp_core.log.overview import overview
from cptp_core.log.restore import restore
from cptp_core.log.verify import verify
from cptp_core.report.exports import export_review
from cptp_core.report.list_exports import export_docket, export_log
from cptp_core.report.privacy import Privacy
from cptp_core.review.reviewer import review_text
from cptp_core.store.backups import back_up


def test_a_thousand_judgments(real, settings, log, tmp_path):
    records = {record["id"]: record["text"] for record in real("judgments", "valid")[:1000]}
    with ZipFile(tmp_path / "first.zip", "w") as archive:
        for id in list(records)[:100]:
            archive.writestr(id, records[id])
    rest = (json.dumps({"id": id, "text": records[id]}) for id in list(records)[100:])
    (tmp_path / "rest.jsonl").write_text("\n".join(rest))
    queue.enqueue([tmp_path / "first.zip", tmp_path / "rest.jsonl"])
    *_, progress = work_through(settings)

    failures = queue.failures(log)
    lines = docket(log.cases(), failures)
    assert Counter(line.name for line in lines) == Counter(list(records))
    assert progress.reviewed >= 850 and progress.failed == len(failures)
    assert {failed.cause.code.partition(".")[0] for failed in failures} == {"review"}  # none crashed
    cases = [line for line in lines if isinstance(line, Case)]
    assert [case.name for case in cases if case.revises] == []
    assert list(map(trouble_of, cases)) == sorted(map(trouble_of, cases))
    for case in cases[::25]:
        if list(records).index(case.name) >= 100:
            assert log.reopen(case.review) == review_text(records[case.name], case.name, settings)

    doubted = [case for case in cases if case.errors or case.flags]
    for case in cases:
        opinion = Opinion.DISAGREE if case in doubted else Opinion.AGREE
        assert log.decide(log.reopen(case.review), Decision(opinion, reason="=理由")).delayed is None
    objection = log.decisions(doubted[0].key)[0].id
    log.answer(objection, "已合议")
    log.close(objection, Outcome.CHANGED)
    statuses = {Status.CLOSED: 1, Status.OPEN: len(doubted) - 1, Status.AGREED: len(cases) - len(doubted)}
    assert Counter(case.status for case in log.cases()) == statuses
    counts = overview(log).whole
    assert counts.decided == counts.sentences and counts.flags_upheld == counts.flagged > 0

    for name in ("report.docx", "report.pdf"):
        export_review(tmp_path / name, log.reopen(doubted[0].review), settings, Privacy())
    assert "已合议" in ZipFile(tmp_path / "report.docx").read("word/document.xml").decode()
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    export_docket(tmp_path / "docket.xlsx", settings, Privacy())
    assert ZipFile(tmp_path / "docket.xlsx").read("xl/worksheets/sheet1.xml").count(b"<row ") == 1 + 1000
    export_log(tmp_path / "log.csv", settings, Privacy())
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as exported:
        assert len(list(csv.reader(exported))) == 1 + len(cases) + 2

    before, verified, backup = (log.cases(), log.decisions()), verify(log.store), back_up(log.store)
    assert (verified.entries, verified.problems) == (2 * len(cases) + 2, ())
    log.decide(log.reopen(cases[-1].review), Decision(Opinion.REFER))
    restore(log, backup.path)
    assert (log.cases(), log.decisions()) == before
    assert verify(log.store, verified.seal).problems == ()

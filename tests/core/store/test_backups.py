import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from log_support import library_case, make_review

from cptp_core.errors import CptpError
from cptp_core.log.drafts import drafts_of, keep_draft
from cptp_core.log.log import open_log
from cptp_core.log.model import Decision, Opinion
from cptp_core.log.restore import restore
from cptp_core.log.upkeep import look_after
from cptp_core.log.verify import verify
from cptp_core.precedents.library import Library
from cptp_core.settings import Settings
from cptp_core.store import backups
from cptp_core.store.backups import Backup, Occasion, back_up, backups_of, outdated


def test_a_backup_is_made_after_a_change_once_the_interval_has_passed(log, monkeypatch):
    def made():
        assert look_after(log) == []
        return len(backups_of(log.store))

    assert made() == 0
    log.save(make_review())
    assert made() == 1
    log.save(make_review(1))
    assert made() == 1
    monkeypatch.setattr(backups, "INTERVAL", timedelta())
    assert [made(), made()] == [2, 2]


def test_old_backups_are_thinned_but_reach_back_months():
    start, kept = datetime(2025, 1, 1, tzinfo=UTC), []
    for hours in range(0, 24 * 400, 4):
        kept.insert(0, Backup(Path(), start + timedelta(hours=hours), Occasion.AUTOMATIC, 0))
        kept = [backup for backup in kept if backup not in outdated(kept)]
        assert len(kept) <= 11
    ages = [(kept[0].at - backup.at).days for backup in kept]
    assert ages[:2] == [0, 0] and any(7 <= age <= 21 for age in ages) and ages[-1] >= 120


def test_no_backup_fills_the_disk(log, monkeypatch):
    log.save(make_review())
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    [problem] = look_after(log)
    assert "nearly full" in problem.render("en") and backups_of(log.store) == []


def test_a_restore_goes_back_and_can_be_undone(log):
    review = make_review()
    log.decide(review, Decision(Opinion.DISAGREE, reason="偏重"))
    Library(log.store).add([library_case(review)])
    then, backup = (log.cases(), log.decisions()), back_up(log.store).path
    untouched = backup.read_bytes()
    log.decide(make_review(1), Decision(Opinion.AGREE))
    Library(log.store).add([library_case(make_review(1))])
    keep_draft(review, "0", {"note": "未写完"})

    replaced = restore(log, backup)
    assert (log.cases(), log.decisions()) == then and Library(log.store).size() == 1
    assert drafts_of(review) == {"0": {"note": "未写完"}} and backup.read_bytes() == untouched
    log.decide(make_review(2), Decision(Opinion.AGREE))
    found = verify(log.store)
    assert found.problems == () and "4 entries before" in found.restores[0].render("en")

    restore(log, replaced)
    assert [case.name for case in log.cases()] == ["case-0.txt", "case-1.txt"]


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"words" * 99, lambda data: data[:9000]])
def test_a_bad_backup_leaves_the_log_alone(log, tmp_path, spoil):
    log.save(make_review())
    (tmp_path / "bad").write_bytes(spoil(back_up(log.store).path.read_bytes()))
    for path in (tmp_path / "bad", tmp_path / "absent"):
        with pytest.raises(CptpError, match=path.name):
            restore(log, path)
    assert len(log.cases()) == 1 and not (tmp_path / "absent").exists()


@pytest.mark.parametrize("start", [0, 4096 * 3])
def test_a_damaged_log_is_set_aside_and_restored(start):
    log = open_log(Settings())
    log.save(make_review())
    backup = back_up(log.store).path
    log.store.close()
    data = Path(log.store.place).read_bytes()
    Path(log.store.place).write_bytes(spoiled := data[:start].ljust(len(data), b"x"))
    with pytest.raises(CptpError, match="Restore a backup"):
        log.cases()
    assert restore(log, backup).read_bytes() == spoiled
    assert len(log.cases()) == 1 and verify(log.store).problems == ()


def test_a_lost_file_does_not_pass_for_a_new_log():
    log = open_log(Settings())
    log.save(make_review())
    look_after(log)
    log.store.close()
    Path(log.store.place).unlink()
    assert [problem.code for problem in verify(log.store).problems] == ["log.verify-emptied"]

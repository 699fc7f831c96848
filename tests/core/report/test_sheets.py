import csv
import zipfile
from datetime import UTC, date, datetime

import pytest

from cptp_core.errors import CptpError
from cptp_core.report.sheets import LONGEST_CELL, Column, save_sheet

CHANGEABLE = [
    "=1+1",
    " @SUM(A1)",
    "+1",
    "-2",
    "007",
    "123456e78901",
    "3-4",
    "2024年3月",
    "TRUE",
    "Mar 5",
    "'a",
]
STABLE = ["（2024）虚01刑初1号", '甲,"乙"\n𠮷', "file:///a", "3年以下"]


def save(path, cells):
    save_sheet(path, "清单", [Column("内容", 10)], [[cell] for cell in cells])
    return path


def test_a_workbook_keeps_text_as_text(tmp_path, rows_of):
    texts = [*CHANGEABLE, *STABLE, "{=A1}"]
    path = save(tmp_path / "a.xlsx", texts)
    assert [row["内容"] for row in rows_of(path)] == texts
    sheet = zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


def test_a_workbook_keeps_numbers_and_dates_as_such(tmp_path, rows_of):
    moment = datetime(2024, 3, 1, 8, 30, tzinfo=UTC)
    cells = [row["内容"] for row in rows_of(save(tmp_path / "a.xlsx", [0, 0.4, date(2024, 3, 1), moment]))]
    assert cells == [0, 0.4, date(2024, 3, 1), moment.astimezone().replace(tzinfo=None)]


def test_csv_marks_its_encoding_and_the_text_that_a_spreadsheet_would_change(tmp_path):
    path = save(tmp_path / "a.csv", [*CHANGEABLE, *STABLE, -2])
    assert path.read_bytes().startswith("\ufeff内容\r\n".encode())
    with path.open(encoding="utf-8-sig", newline="") as file:
        cells = [row["内容"] for row in csv.DictReader(file)]
    assert cells == [*(f"'{text}" for text in CHANGEABLE), *STABLE, "-2"]


def test_a_cell_is_never_cut(tmp_path):
    with pytest.raises(CptpError, match="Row 3 "):
        save(tmp_path / "a.xlsx", ["长" * LONGEST_CELL, "𠮷" * (LONGEST_CELL // 2 + 1)])
    assert not list(tmp_path.glob("*.xlsx"))

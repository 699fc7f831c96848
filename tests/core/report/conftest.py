import io

import pytest
from python_calamine import CalamineWorkbook

from cptp_core.files import read_documents


@pytest.fixture
def words_of():
    """The text of a Word or PDF file, as the product's own readers give it, without white space."""
    return lambda path: "".join(next(read_documents([path])).text.split())


@pytest.fixture
def rows_of():
    def rows(path):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        headings, *rows = workbook.get_sheet_by_index(0).to_python()
        return [dict(zip(headings, row, strict=True)) for row in rows]

    return rows

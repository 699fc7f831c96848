import pytest

from cptp_core.files import Document, read_documents


@pytest.fixture
def read(tmp_path):
    """read(content) gives (id, text) for each document, and (id, code) for each failure."""

    def read(content, name="case"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        results = read_documents([tmp_path / name])
        return [
            (one.id, one.text if isinstance(one, Document) else one.error.message.code) for one in results
        ]

    return read

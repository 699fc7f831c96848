"""Fuzz the file readers written in Python, from fictional seeds. Needs `pip install atheris`.

python benchmarks/fuzz_files.py -max_total_time=60
"""

import io
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import saved_files as saved

with atheris.instrument_imports(include=["cptp_core"]):
    from cptp_core.files import Document, documents, isolation, parsers

ROWS = [["案号", "全文"], ["甲", saved.TEXT]]
SEEDS = [
    saved.TEXT.encode("gbk"),
    saved.html().encode(),
    saved.rtf(),
    saved.delimited(ROWS),
    saved.zipped({"a/判决.txt": saved.TEXT, "b.zip": saved.zipped({"c": saved.TEXT})}, method=0),
    b'{"id": 1, "text": "\\u5224"}\n{"text": "b"}',
    b'[{"id": 1, "text": "\\u5224"}]',
    b"MIME-Version: 1.0\nContent-Type: text/html\n\n<table><tr><td>id<td>text<tr><td>1<td>a</table>",
    f'<writ><QW value="{saved.TEXT}"/></writ>'.encode(),
    f"<w:wordDocument {saved.WORD}><w:body>{saved.paragraphs()}</w:body></w:wordDocument>".encode(),
]


def read(data: bytes) -> None:
    """Whatever the bytes, the result is failures with a message, or text that can be stored."""
    for name in ("a", "a.csv"):
        results = documents._stream(io.BytesIO(data), name, len(data), documents._Unpacked(), depth=0)
        for result in documents._or_failure(name, results):
            (result.id + (result.text if isinstance(result, Document) else str(result.error))).encode()


if __name__ == "__main__":
    isolation.ask_worker = parsers.parse  # in this process, where coverage is seen
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, "-timeout=10", corpus], read)
        atheris.Fuzz()

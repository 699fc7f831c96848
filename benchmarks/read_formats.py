"""Save real judgments in each format, read them back, and compare the text; then time long ones.

python benchmarks/read_formats.py JUDGMENTS.jsonl.gz [COUNT]    (needs LibreOffice's `soffice`)
"""

import subprocess
import sys
import tempfile
import textwrap
import time
from html import escape
from itertools import islice
from pathlib import Path

import docx

from cptp_core.files import Document, read_documents

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import saved_files as saved


def wrapped(text: str) -> list[list[str]]:
    lines = [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, 28)]
    return [lines[at : at + 22] for at in range(0, len(lines), 22)]


WRITERS = {
    "txt": lambda text: text.encode("gb18030"),
    "html": lambda text: saved.html(map(escape, text.splitlines())).encode(),
    "docx": lambda text: saved.docx(saved.paragraphs(map(escape, text.splitlines()))),
    "ofd": lambda text: saved.ofd(*(list(map(escape, page)) for page in wrapped(text))),
    "csv": lambda text: saved.delimited([["id", "text"], [1, text]]),
}


def timed(path: Path) -> tuple[str, float]:
    started = time.perf_counter()
    [result] = read_documents([path])
    seconds = time.perf_counter() - started
    return "".join(result.text.split()) if isinstance(result, Document) else "", seconds


def save(texts: list[str], folder: Path) -> list[str]:
    for number, text in enumerate(texts):
        for format, write in WRITERS.items():
            (folder / f"{number}.{format}").write_bytes(write(text))
        document = docx.Document()
        for line in text.splitlines():
            document.add_paragraph(line)
        document.save(str(folder / f"{number}.source"))
    converted = ["doc", "rtf", "pdf"]
    for format in converted:
        office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        command = [*office, "--convert-to", format, *(path.name for path in folder.glob("*.source"))]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return [*WRITERS, *converted]


def main(source: str, count: str = "40") -> None:
    texts = [
        one.text for one in islice(read_documents([Path(source)]), 0, None, 37) if isinstance(one, Document)
    ]
    texts = texts[: int(count)]
    filler = "\n".join(texts)
    long = [(filler * (size // len(filler) + 1))[:size] for size in (50_000, 500_000)]
    with tempfile.TemporaryDirectory() as scratch:
        print("format  same text  median ms  50,000 chars ms  500,000 chars ms")
        for format in save(texts + long, Path(scratch)):
            *read, short, longer = [timed(Path(scratch, f"{n}.{format}")) for n in range(len(texts) + 2)]
            same = sum(got == "".join(text.split()) for (got, _), text in zip(read, texts, strict=True))
            median = sorted(seconds for _, seconds in read)[len(read) // 2]
            print(
                f"{format:6} {same:6}/{len(texts)} {median * 1e3:10.1f} {short[1] * 1e3:16.0f} {longer[1] * 1e3:17.0f}"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])

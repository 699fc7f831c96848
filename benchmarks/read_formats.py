"""Save real judgments in each format, read them back, compare the text, and time it.

python benchmarks/read_formats.py JUDGMENTS.jsonl.gz [--count N] [--long]    (needs LibreOffice's `soffice`)
"""

import argparse
import subprocess
import sys
import tempfile
import textwrap
import time
from html import escape
from itertools import islice
from pathlib import Path
from statistics import median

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


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("source", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--long", action="store_true", help="also time 50,000 and 500,000 characters")
    arguments = parser.parse_args()
    spread = islice(read_documents([arguments.source]), 0, 97 * arguments.count, 97)
    texts = [one.text for one in spread if isinstance(one, Document)]
    filler = "\n".join(texts)
    long = [(filler * (size // len(filler) + 1))[:size] for size in (50_000, 500_000) if arguments.long]
    with tempfile.TemporaryDirectory() as scratch:
        for format in save(texts + long, Path(scratch)):
            read = [timed(Path(scratch, f"{n}.{format}")) for n in range(len(texts + long))]
            same = sum(got == "".join(text.split()) for (got, _), text in zip(read, texts, strict=False))
            times = [seconds * 1e3 for _, seconds in read]
            figures = (f"{ms:.1f} ms" for ms in (median(times[: len(texts)]), *times[len(texts) :]))
            print(f"{format:5} same text {same}/{len(texts)}; median, then the long ones:", *figures)


if __name__ == "__main__":
    main()

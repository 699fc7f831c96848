"""Fuzz the parsers written in Python, from fictional seeds. Needs `pip install atheris`.

    python benchmarks/fuzz.py TARGET -max_total_time=60

With no target it lists them. A fault is saved as crash-* in the current folder.
"""

import io
import json
import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import saved_files as saved

with atheris.instrument_imports(include=["cptp_core"]):
    from cptp_core.cli.read import judgment_row
    from cptp_core.cli.review import review_row
    from cptp_core.errors import CptpError
    from cptp_core.files import Document, documents, isolation, ocr, pages, parsers, word
    from cptp_core.judgment.charges import official_name
    from cptp_core.judgment.reader import read_case, read_judgment
    from cptp_core.judgment.terms import parse_duration, parse_term
    from cptp_core.log.cases import prepare
    from cptp_core.paths import RESOURCES
    from cptp_core.precedents.filters import days_typed
    from cptp_core.precedents.reading import read_precedent
    from cptp_core.report.masking import Masker
    from cptp_core.review.reviewer import review_text
    from cptp_core.settings import Settings
    from cptp_core.store.server import split_password
    from cptp_core.text.dates import parse_date
    from cptp_core.text.numerals import parse_number

ROWS = [["案号", "全文"], ["甲", saved.TEXT]]
FILES = [
    saved.TEXT.encode("gbk"),
    saved.html().encode(),
    saved.rtf(),
    rb"{\rtf1\uc1\u21028\'3f\u20915?{\deleted a}{\*\b c}\bin2 ab\par}",
    saved.delimited(ROWS),
    saved.zipped({"a/判决.txt": saved.TEXT, "b.zip": saved.zipped({"c": saved.TEXT})}, method=0),
    b'{"id": 1, "text": "\\u5224"}\n{"text": "b"}',
    b'[{"id": 1, "text": "\\u5224"}]',
    b"MIME-Version: 1.0\nContent-Type: text/html\n\n<table><tr><td>id<td>text<tr><td>1<td>a</table>",
    f'<writ><QW value="{saved.TEXT}"/></writ>'.encode(),
    f"<w:wordDocument {saved.WORD}><w:body>{saved.paragraphs()}</w:body></w:wordDocument>".encode(),
]
WORD_XML = """
<p><pPr><numPr><numId val="1"/><ilvl val="0"/></numPr><rPr><del/></rPr></pPr></p><tr><trPr><del/></trPr></tr>
<p><pPr><numPr><numId val="1"/></numPr></pPr><r><rPr><strike/></rPr><t>甲</t><tab/></r></p>
<abstractNum abstractNumId="0"><lvl ilvl="0"><start val="1"/><numFmt val="chineseCounting"/>
<lvlText val="%1、"/></lvl></abstractNum><num numId="1"><abstractNumId val="0"/></num>"""
PDF_PAGE = b"BT /F1 16 Tf 1 0 0 1 72 700 Tm (ab) Tj 3 Tr 1 1 -1 1 9 9 Tm (c) Tj ET 72 705 m 90 705 l S"
TYPED = [
    "三年六个月",
    "3y6m",
    "死缓",
    "贩卖毒品罪",
    "2019年3月",
    "2019-03-09",
    "1.5万",
    "postgresql://a:b@c:1/d?e=f",
]
TEXTS = [path.read_text("utf-8") for path in sorted(RESOURCES.glob("*samples/*.txt"))]
WORDS = re.split(
    " ",
    "撤销 维持 即 与前罪 余刑 缓刑 假释 决定执行 总和刑期 分别 判处 犯 罪 以 被告人 被告单位 上诉人 "
    "无罪 单处罚金 发回 建议 至 有期徒刑 拘役 管制 死刑 零 半 年 个月 日 9999年 2月30日 同年 次日 "
    "0 万 亿 元 克 一、 （ ） “ ” 、 ， 。 ； \n",
)
CLAUSES = [clause for text in TEXTS for clause in re.findall("[^，。；]+[，。；]", text)]


def files(data: bytes) -> None:
    """Whatever the bytes, the result is failures with a message, or text that can be stored."""
    for name in ("a", "a.csv"):
        results = documents._stream(io.BytesIO(data), name, len(data), documents._Unpacked(), depth=0)
        for result in documents._or_failure(name, results):
            (result.id + (result.text if isinstance(result, Document) else str(result.error))).encode()


def docx(data: bytes) -> None:
    """Any well-formed body and numbering give text. They are zipped here, or no checksum would fit."""
    xml = data.decode(errors="ignore")
    with suppress(ParseError, CptpError):
        word.docx_text(
            ZipFile(io.BytesIO(saved.docx(xml, numbering=f"<numbering>{xml}</numbering>")))
        ).encode()


def pdf(data: bytes) -> None:
    """Whatever a page draws, it gives text or a message. Running heads are sought in any text."""
    page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>"
    stream = b"<</Length %d>>stream\n%s\nendstream" % (len(data), data)
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[3 0 R]/Count 1>>", page, stream]
    body = b"".join(b"%d 0 obj%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    with suppress(CptpError):
        pages.pdf_document(b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>", "a").text.encode()
    pages.join_pages(data.decode(errors="ignore").split("T"))


def typed(data: bytes) -> None:
    """What is typed into a field is understood, or refused with a message."""
    for parse in (
        parse_term,
        parse_duration,
        official_name,
        days_typed,
        parse_date,
        parse_number,
        split_password,
    ):
        with suppress(CptpError):
            parse(data.decode(errors="ignore"))


def reader(data: bytes) -> None:
    """Any text is read or refused with a message, and a term that is unknown is reported."""
    text = data.decode(errors="ignore")
    with suppress(CptpError):
        read_case(text[:300], text[300:400], text[:2])
        json.dumps(judgment_row("", judgment := read_judgment(text)))
        for sentence in judgment.sentences:
            known = sentence.total and all(charge.name and charge.term for charge in sentence.charges)
            assert sentence.charges and (known or sentence.unread)
            assert all(0 <= span.start <= span.end <= len(text) for span in sentence.unread)


def review(data: bytes) -> None:
    """Any text is refused with a message, or is reviewed, masked, and prepared for the log and library."""
    text = data.decode(errors="ignore")
    with suppress(CptpError):
        read_precedent("a", text)
    try:
        reviewed = review_text(text, "a", Settings())
    except CptpError:
        return
    json.dumps(review_row(reviewed), allow_nan=False)
    prepare(reviewed)
    Masker(reviewed.judgment).text(text)


def move_words(data: bytes, max_size: int, seed: int) -> bytes:
    """Bytes changed at random are seldom Chinese, so words and clauses are moved instead."""
    chance, text = random.Random(seed), data.decode(errors="ignore")
    for _ in range(chance.randint(1, 4)):
        verdict = max(text.rfind("如下"), 0) * chance.getrandbits(1)
        at = chance.randint(verdict, len(text))
        piece = chance.choice(chance.choice([WORDS, CLAUSES, [""]]))
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 2, 8, 60]) :]
    return text.encode()[:max_size]


def parse_unguarded(format: str, content: bytes | str, id: str) -> parsers.Results:
    """In this process, where coverage is seen. Only a library's parser may pass its errors off as damage."""
    if format in ("package", "ole", "pdf", "image"):
        return parsers.parse(format, content, id)
    with suppress(ParseError):
        return parsers.PARSERS[format](content, id)
    return []


SEEDS = {files: FILES, docx: [WORD_XML], pdf: [PDF_PAGE], typed: TYPED, reader: TEXTS, review: TEXTS}

if __name__ == "__main__":
    targets = {target.__name__: target for target in SEEDS}
    if not (target := targets.get("".join(sys.argv[1:2]))):
        sys.exit(__doc__ + "".join(f"\n{name:8}{target.__doc__}" for name, target in targets.items()))
    isolation.ask_worker = parse_unguarded
    ocr.find_spec = lambda name: None  # recognition is a library's, and takes seconds
    mutator = {"custom_mutator": move_words} if SEEDS[target] is TEXTS else {}
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[target]):
            Path(corpus, str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
        atheris.Setup([sys.argv[0], "-timeout=30", "-max_len=8000", *sys.argv[2:], corpus], target, **mutator)
        atheris.Fuzz()

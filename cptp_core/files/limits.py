"""How much is read. Each limit is far above any real case; `docs/formats.md` states them."""

from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

from cptp_core.errors import CptpError

MB = 1 << 20

TEXT_CHARACTERS = 2_000_000
FILE_BYTES = 200 * MB  # what is held in memory whole; ZIPs and JSON Lines are streamed
MARKUP_BYTES = 50 * MB  # one document's HTML or XML, whose tree is many times its size
ROW_CHARACTERS = 16_000_000  # room for the longest text with each character escaped
JSON_ROWS = 5_000_000
CELLS = 10_000_000  # of a CSV file or a JSON array, which are read outside the parsers' process
COLUMNS = 16_384  # as many as a spreadsheet has
PAGES = 2_000
ARCHIVE_BYTES = 4096 * MB  # unpacked, with the archives inside it
ARCHIVE_FILES = 200_000
ARCHIVE_DEPTH = 3
COMPRESSION_RATIO = 200  # judgments shrink to a third or so
PARSER_SECONDS = 60  # for a file, or for each page of a scan
PARSER_BYTES = 2048 * MB


def check_text(text: str) -> str:
    if len(text) > TEXT_CHARACTERS:
        raise CptpError("files.text-too-long", limit=TEXT_CHARACTERS)
    if not text or text.isspace():
        raise CptpError("files.empty")
    return text


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise CptpError("files.too-large", limit=limit // MB)


def check_cells(cells: int = 0, columns: int = 0) -> None:
    if cells > CELLS or columns > COLUMNS:
        raise CptpError("files.too-many-cells", cells=CELLS, columns=COLUMNS)


def check_pages(count: int) -> None:
    if count > PAGES:
        raise CptpError("files.too-many-pages", limit=PAGES)


def check_member(member: ZipInfo) -> None:
    """Refuse what can't be unpacked safely. `zipfile` bounds a read only for these two methods."""
    if member.flag_bits & 1:
        raise CptpError("files.encrypted")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise CptpError("files.other-archive")
    if member.file_size > max(MARKUP_BYTES, member.compress_size * COMPRESSION_RATIO):
        raise CptpError("files.overcompressed", limit=COMPRESSION_RATIO)

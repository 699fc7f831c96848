"""Which files of a folder or an archive are documents, in what order, and under what ids."""

import re
from collections import Counter
from pathlib import PurePosixPath

_CLUTTER = re.compile(
    r"(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX/|(?:thumbs\.db|desktop\.ini)$)",  # hidden, and Word's lock files
    re.IGNORECASE,
)
_PAGE_ASSETS = re.compile(r"(.+)[_.]files/")  # what a browser saves beside a page


def natural_order(name: str) -> list[str]:
    """Sorts 2 before 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]


def identify(paths: list[str]) -> list[tuple[int, str]]:
    """The position and id of each path worth reading: its name, or all of it where names repeat."""
    pages = {path.rpartition(".")[0] for path in paths if path.lower().endswith((".htm", ".html"))}
    names = {
        at: PurePosixPath(path).name
        for at, path in enumerate(paths)
        if not _CLUTTER.search(path) and not ((assets := _PAGE_ASSETS.match(path)) and assets[1] in pages)
    }
    uses = Counter(names.values())
    order = sorted(names, key=lambda at: natural_order(paths[at]))
    return [(at, names[at] if uses[names[at]] == 1 else paths[at]) for at in order]

"""The font that PDFs and pictures carry with them, so that they need none on the machine."""

import lzma
from functools import cache

from cptp_core.paths import RESOURCES


@cache
def font_data() -> bytes:
    """A TrueType font with every character of GBK."""
    return lzma.decompress((RESOURCES / "fonts" / "serif.ttf.xz").read_bytes())

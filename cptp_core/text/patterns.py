"""Regular expressions that cost nothing until a text needs them.

Compiling the readers' several hundred would take a third of a cold start, and a case needs only some.
"""

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast


def lazy(source: str, flags: int = 0, *, keys: str = "") -> re.Pattern[str]:
    """Call its methods: the functions of `re` take only a pattern that is already compiled.

    `keys` are words, parted by spaces, of which a sentence must hold one to match. `finditer` tries no
    other sentence, so such a pattern must not cross a 。
    """
    return cast(re.Pattern[str], KeyedPattern(source, flags, keys) if keys else LazyPattern(source, flags))


class LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        """Kept once fetched, so that later calls cost what a compiled pattern's do."""
        setattr(self, name, found := getattr(self.compiled, name))
        return found


class KeyedPattern(LazyPattern):
    def __init__(self, source: str, flags: int, keys: str) -> None:
        super().__init__(source, flags)
        self.keys = keys.split()

    def finditer(self, text: str, pos: int = 0, endpos: int = sys.maxsize) -> Iterator[re.Match[str]]:
        sentences = set()
        for key in self.keys:
            end = pos
            while (at := text.find(key, end, endpos)) >= 0:
                start = max(text.rfind("。", end, at) + 1, end)
                end = text.find("。", at, endpos) + 1 or endpos
                sentences.add((start, end))
        for sentence in sorted(sentences):
            yield from self.compiled.finditer(text, *sentence)

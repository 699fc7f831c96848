"""Regular expressions that are compiled when first used.

Compiling the readers' several hundred would take a third of a cold start, and a case needs only some.
"""

import re
from functools import cached_property
from typing import Any, cast


def lazy(source: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods: the functions of `re` take only a pattern that is already compiled."""
    return cast(re.Pattern[str], LazyPattern(source, flags))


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

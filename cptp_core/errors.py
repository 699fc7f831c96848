"""The root of every error that a user can act on."""

from functools import partial
from typing import Any

from cptp_core.messages import Message


class CptpError(Exception):
    """Carries a message that names the cause and, where there is one, the remedy."""

    def __init__(self, code: str, /, **values: str | int | float | Message) -> None:
        super().__init__(code)
        self.message = Message(code, values)

    def __str__(self) -> str:
        return self.message.render("en")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.message.code, **self.message.values), ()


class SetupError(CptpError):
    """Not the fault of the case in hand: every other would fail too, so work on many stops."""


def wordless_trace(error: BaseException) -> str:
    """Where any other error arose, and its kind. Its own words could quote a case."""
    import traceback

    return "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])

"""What the log's commands share. The database's libraries load only when one of them runs."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from cptp_core.messages import Message

if TYPE_CHECKING:
    from cptp_core.log.log import Log

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def the_log() -> Log:
    from cptp_core.log.log import open_log

    return open_log()


def after_writing(log: Log) -> None:
    from cptp_core.log.upkeep import look_after

    warn(look_after(log))


def warn(messages: Iterable[Message]) -> None:
    for message in messages:
        print(message.render("en"), file=sys.stderr)

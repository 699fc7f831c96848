"""What keeps a log safe without anyone asking: after a command that wrote, and while the window is open."""

from cptp_core.errors import CptpError
from cptp_core.log.erasure import sweep
from cptp_core.log.log import Log
from cptp_core.messages import Message, message
from cptp_core.store.backups import back_up_if_due


def look_after(log: Log) -> list[Message]:
    """Send waiting decisions, follow erasures, and back up when that is due. Returns what went wrong."""
    try:
        log.deliver()
        problems = sweep(log)
        back_up_if_due(log.store)
    except CptpError as error:
        return [message("log.upkeep-failed", cause=error.message)]
    return problems

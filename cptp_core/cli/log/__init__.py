"""`cptp log`."""

import typer

from cptp_core.cli.log import keeping, records, sharing

app = typer.Typer(name="log", help="Saved reviews and decisions, and their keeping.", no_args_is_help=True)
for part in (records, keeping, sharing):
    app.add_typer(part.app)

"""An office's shared log on PostgreSQL."""

from dataclasses import replace
from typing import Annotated

import typer

from cptp_core.cli.log.common import after_writing, the_log
from cptp_core.settings import load_settings, save_settings

app = typer.Typer()
Role = Annotated[str, typer.Argument(help="A PostgreSQL role that exists.")]


@app.command()
def connect(
    url: Annotated[str, typer.Argument(help="postgresql://role@server/database")],
    password: Annotated[
        bool, typer.Option("--password", help="Ask for it, and keep it in the keyring.")
    ] = False,
) -> None:
    """Use this server for the log and the library from now on."""
    from cptp_core.store.sharing import connect

    secret = typer.prompt("Password", hide_input=True, err=True) if password else ""
    settings = connect(load_settings(), url, secret)
    save_settings(settings)
    print(f"Connected to {settings.database}. `cptp log copy` brings this machine's own log across.")


@app.command()
def disconnect() -> None:
    """Go back to this machine's own log. The server keeps what it has."""
    save_settings(replace(load_settings(), database=""))


@app.command()
def copy() -> None:
    """Copy this machine's own log and library to the server. Doing it again adds only what is new."""
    from cptp_core.log.merge import copy_local_log

    log = the_log()
    print(copy_local_log(log).summary.render("en"))
    after_writing(log)


@app.command()
def grant(role: Role) -> None:
    """Let a role review: it can add entries, and can neither change nor remove any."""
    from cptp_core.store.roles import admit

    admit(the_log().store, role)


@app.command()
def revoke(role: Role) -> None:
    """Take a role's access away. Its entries stay."""
    from cptp_core.store.roles import dismiss

    dismiss(the_log().store, role)


@app.command()
def deliver(
    every: Annotated[bool, typer.Option("--all", help="Also those made for another address.")] = False,
) -> None:
    """Record the decisions that were made while the server could not be reached."""
    log = the_log()
    print(f"Delivered: {len(log.deliver(every))}. Still waiting: {log.waiting()}.")

"""The `cptp` command: a thin module for each subcommand, imported only when it is called."""

import gc
import io
import sys
from importlib import import_module

import typer

from cptp_core.errors import CptpError, wordless_trace

# Each name is a module here, with a Typer application called `app`.
COMMANDS = [
    "read",
    "review",
    "predict",
    "log",
    "docket",
    "report",
    "phrases",
    "library",
    "similar",
    "model",
    "train",
    "evaluate",
]


def build(names: list[str]) -> typer.Typer:
    # Tracebacks stay plain: the pretty ones print local variables, which hold case text.
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Review the sentences of Chinese criminal judgments.")(lambda: None)
    for name in names:
        app.add_typer(import_module(f"{__name__}.{name}").app)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # What is imported lives to the end. Searching it for garbage would take a sixth of a short run.
    gc.disable()
    app = build([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)
    gc.freeze()
    gc.enable()
    try:
        app()
    except CptpError as error:
        sys.exit(f"cptp: {error}")
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            sys.exit(f"cptp: {error.filename or 'system'}: {error.strerror}")
        sys.exit(wordless_trace(error))

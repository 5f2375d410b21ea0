"""The `graphrec` command. It only parses and prints: the work is in GraphRec."""

import errno
import gc
import io
import os
import signal
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

from graphrec.cli import (
    communities,
    demo,
    evaluate,
    explore,
    follow,
    fuzzy_rules,
    imports,
    interests,
    products,
    server,
    similar,
    upkeep,
)
from graphrec.cli.output import report_progress, say, warn
from graphrec.errors import GraphRecError

app = typer.Typer(
    help="Who to follow, similar accounts, communities, interests and products for a social graph in Neo4j.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for area in (
    demo,
    server,
    imports,
    follow,
    fuzzy_rules,
    evaluate,
    communities,
    similar,
    interests,
    products,
    explore,
    upkeep,
):
    app.add_typer(area.app)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"graphrec {version('graphrec')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_show_version)] = False,
) -> None:
    """Options that come before a command."""


def main() -> None:
    gc.set_threshold(50_000)  # libraries and rows are many objects and no garbage, which Python would search often
    report_progress()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can show every tweet
    signal.signal(signal.SIGINT, _interrupt)
    try:
        try:
            app()
        finally:
            sys.stdout.flush()  # here a closed pipe or a full disk can still be handled
            gc.freeze()  # or Python's last collection would go through every library's objects
    except BaseException as error:
        # On its way out of a library, an interruption can turn into any other error.
        if signal.getsignal(signal.SIGINT) == signal.SIG_DFL:
            sys.exit(130)
        if not isinstance(error, GraphRecError | OSError | MemoryError):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would fail again
        if not isinstance(error, BrokenPipeError):
            warn(f"Error: {_message(error)}")
        sys.exit(1)


def _interrupt(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C ends the process at once, which is safe too
    os.write(2, b"\nInterrupted. Nothing is damaged: run the command again to finish it.\n")
    raise KeyboardInterrupt


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "Python ran out of memory. Free some, or use a larger machine, and run the command again."
    if not isinstance(error, OSError):
        return str(error)
    where = f": {os.fsdecode(error.filename)}" if error.filename else ""
    remedy = "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Put that right"
    return f"{error.strerror or error}{where}. {remedy} and run the command again."

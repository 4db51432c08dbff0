"""The command line. Each command's module is imported only when it is called."""

# ruff: noqa: E402
from hre_studio.cli import signals
from hre_studio.core import tuning

signals.take_over()  # First, since the imports are most of a short command's time.
tuning.collect_rarely()

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from hre_studio import __version__
from hre_studio.cli.common import UsageFailure
from hre_studio.cli.pasted import lookalikes
from hre_studio.core.problems import Refusal

COMMANDS = (
    *("build", "check", "compare", "convert", "generate", "play", "publish"),
    *("report", "results", "run", "serve", "solve", "study", "tidy", "wires"),
)
_WINDOW = "window"


@contextmanager
def _ending_in_order(args: Sequence[str] = ()) -> Iterator[None]:
    """A refusal that a command does not catch is a wrong call. Signals go past Click."""
    try:
        yield
    except click.UsageError as error:
        if not (causes := lookalikes(args)):
            raise
        raise click.UsageError("\n".join([error.format_message(), *causes]), error.ctx) from error
    except Refusal as refusal:
        raise UsageFailure(str(refusal)) from None
    except (KeyboardInterrupt, BrokenPipeError) as error:
        raise signals.Aborted from error


class _Commands(click.Group):
    """A group that imports commands on demand, and opens the studio on any other argument."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """What does not start with a command is a list of paths to open."""
        if args[0] in COMMANDS:
            return super().resolve_command(ctx, args)
        if not os.path.lexists(args[0]) and (meant := get_close_matches(args[0], COMMANDS, n=1)):
            ctx.fail(f"{args[0]!r} is no command and no file. Did you mean {meant[0]}?")
        return "", self.get_command(ctx, _WINDOW), args

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with _ending_in_order():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_in_order(list(ctx.args)):
            return super().invoke(ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[PATH]... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="hre-studio")
@click.option("--encoding", metavar="NAME", help="Of the circuit files to open; UTF-8 by default.")
@click.pass_context
def main(ctx: click.Context, encoding: str | None) -> None:
    """Design, debug and playtest circuit and grid levels.

    Without a command, opens the studio on the files or the folder given.
    The commands need no display, but for play.
    """
    if encoding:
        ctx.default_map = {name: {"encoding": encoding} for name in ("", *COMMANDS)}
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module(f"{__name__}.{_WINDOW}").command)

"""Writes a circuit level that a command has laid out, and names its problems."""

from pathlib import Path

import click

from hre_studio import circuit
from hre_studio.circuit.layout import BEYOND_LAYOUT, Tidied
from hre_studio.cli import common
from hre_studio.cli.output import Output


def deliver(tidied: Tidied, target: Output) -> None:
    target.write_circuit(tidied.level)
    click.echo(tidied.message)
    show_logic_problems(target.path, tidied.level)


def show_logic_problems(path: Path, level: circuit.Level) -> None:
    """Prints the problems that the layout's own message does not cover."""
    for problem in circuit.check(level):
        if problem.code in BEYOND_LAYOUT:
            click.echo(common.problem_line(path, problem), err=True)

"""Calls the command line, in this process or in one of its own."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from hre_studio.cli import main
from tests.support.cases import ROOT

STUDIO = (sys.executable, "-m", "hre_studio")


def call(*args):
    """An exception that would show a traceback reaches the test."""
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def call_json(*args):
    result = call(*args, "--json")
    return result.exit_code, json.loads(result.stdout)


def spawn(*command, **variables):
    """Without a display."""
    displays = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    env = {name: value for name, value in os.environ.items() if name not in displays}
    return subprocess.run(
        command, cwd=ROOT, env=env | variables, capture_output=True, timeout=120, check=False
    )


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path

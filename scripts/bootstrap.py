"""The set-up behind the scripts in this folder. Needs only the standard library."""

# So that an old Python gets as far as the message that it is too old.
from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "scripts" / "pins.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
COMPILE_SOLVER = "-P", "-c", "from hre_studio.cli.solve_grid import compile_solver as c; c()"

QT_PACKAGES = (
    "fonts-dejavu-core",
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libgl1",
    "libglib2.0-0",
    "libx11-xcb1",
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-image0",
    "libxcb-keysyms1",
    "libxcb-randr0",
    "libxcb-render-util0",
    "libxcb-shape0",
    "libxcb-xfixes0",
    "libxcb-xkb1",
    "libxkbcommon-x11-0",
    "libxkbcommon0",
)
TEST_PACKAGES = ("chromium", "git", "xdotool", "xvfb", "yosys")


def say(message: str) -> None:
    # Standard output belongs to the program: it may be JSON.
    print(message, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str]) -> bool:
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def missing_packages(wanted: Sequence[str]) -> list[str]:
    """Those of the Debian packages that are absent; none on any other system."""
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return []
    listing = subprocess.run(
        ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"],
        capture_output=True,
        text=True,
        check=False,
    ).stdout
    # Newer releases rename some libraries, and provide the old name.
    present = {
        name
        for line in listing.splitlines()
        if line.startswith("installed ")
        for name in line.replace(",", " ").split()[1:]
    }
    return [name for name in wanted if name not in present]


def install_packages(names: Sequence[str]) -> None:
    """Goes on without them if it must: the commands that draw nothing still work."""
    commands = [
        ["apt-get", "update", "-qq"],
        ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *names],
    ]
    if os.geteuid() == 0:
        say("Installing system packages: " + " ".join(names))
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
    else:
        commands = [["sudo", *command] for command in commands]
        say("Some system packages are missing. This installs them:\n")
        say("    " + " && ".join(map(shlex.join, commands)) + "\n")
        if not (sys.stdin.isatty() and shutil.which("sudo")):
            return
        say("Run it now? [y/N]")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return
    update, install = commands
    succeeds(update)  # One unreachable source need not stop the install.
    if not succeeds(install):
        say("The packages could not be installed, so the window may not open.")


def install_project(extras: str) -> None:
    recipe = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") == fingerprint:
        return
    say(f"Setting up {VENV}. This takes a minute or two, once.")
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    pip += ["--constraint", str(PINS)]
    steps = [
        [sys.executable, "-m", "venv", *([] if PYTHON.exists() else ["--clear"]), str(VENV)],
        # An isolated build would ignore the pins.
        [*pip, "hatchling", "editables"],
        [*pip, "--no-build-isolation", "--editable", f"{ROOT}{extras}"],
    ]
    if not all(map(succeeds, steps)):
        sys.exit("The set-up failed for the reason above. Run this command again to retry.")
    for covered in {extras, ""}:
        (VENV / f"installed{covered}").write_text(fingerprint, "ascii")
    say("Compiling the grid solver. This takes about half a minute.")
    succeeds([str(PYTHON), *COMPILE_SOLVER])  # Otherwise the first search does.


def newest_python(system: str, machine: str) -> tuple[int, int]:
    """The last Python for which PySide6 and Numba have wheels."""
    return (3, 13) if (system, machine) == ("darwin", "x86_64") else (3, 15)


def prepare_system(packages: Sequence[str]) -> None:
    newest = newest_python(sys.platform, platform.machine())
    if not OLDEST_PYTHON <= sys.version_info[:2] <= newest:
        span = "{}.{} to {}.{}".format(*OLDEST_PYTHON, *newest)
        sys.exit(f"HRE Studio needs Python {span} here. This is {sys.version.split()[0]}.")
    wanted = [*QT_PACKAGES, *packages]
    if importlib.util.find_spec("ensurepip") is None:
        wanted.append(f"python3.{sys.version_info.minor}-venv")
    if missing := missing_packages(wanted):
        install_packages(missing)


def prepare(*, for_tests: bool, packages: Sequence[str] = ()) -> None:
    prepare_system([*(TEST_PACKAGES if for_tests else ()), *packages])
    install_project("[dev]" if for_tests else "")


def hand_over(module: str) -> NoReturn:
    """Runs a module of the environment with this script's arguments."""
    command = [str(PYTHON), "-P", "-m", module, *sys.argv[1:]]
    if os.name == "nt":  # There, exec would return to the prompt at once.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)

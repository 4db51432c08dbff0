"""The Python environment in which ReverSim runs. It is made on first use, and then kept."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp

from hre_studio.core.cancel import Checkpoint
from hre_studio.core.problems import Refusal
from hre_studio.core.processes import IS_PACKAGED, wait_for
from hre_studio.study.server.checkout import Checkout

Say = Callable[[str], None]
VERSION = "3.12"
_COMPLETE = "complete"
"""The file that marks an environment whose making was not cut short."""
_PRINT_VERSION = "import sys; print(*sys.version_info[:2], sep='.')"
_LINES_SHOWN = 4


def environment_for(
    checkout: Checkout, folder: Path, chosen: Path | None, say: Say, checkpoint: Checkpoint
) -> Path:
    """Returns the Python of an environment below `folder` that has the checkout's packages.

    A new one is made from the `chosen` Python, or else from one that is found.
    """
    requirements = "\n".join(checkout.requirements()).encode()
    prefix = f"python-{sha256(requirements).hexdigest()[:8]}-"
    base = chosen and _base_python(chosen, checkpoint)
    for mark in sorted(folder.glob(f"{prefix}*/{_COMPLETE}")):
        # It stops working if the Python that it was made from is removed.
        if _is_right_version([_python_in(mark.parent)], checkpoint):
            return _python_in(mark.parent)
    base = base or _base_python(None, checkpoint)
    folder.mkdir(parents=True, exist_ok=True)
    new = Path(mkdtemp(prefix=prefix, dir=folder)).resolve()
    with removed_on_failure(new):
        say("Making ReverSim's Python environment. This is needed only once.")
        _require([*base, "-I", "-m", "venv", new], "made", checkpoint)
        say("Downloading the packages that ReverSim needs. This is needed only once.")
        (listed := new / "requirements.txt").write_bytes(requirements)
        pip = _python_in(new), "-I", "-m", "pip", "--disable-pip-version-check", "--no-input"
        _require([*pip, "install", "--quiet", "-r", listed], "given its packages", checkpoint)
        (new / _COMPLETE).touch()
    return _python_in(new)


@contextmanager
def removed_on_failure(folder: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def last_lines(output: str) -> str:
    """The end of a program's output, where it names the cause of a failure."""
    return "\n".join([line for line in output.splitlines() if line.strip()][-_LINES_SHOWN:])


def _python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _base_python(chosen: Path | None, checkpoint: Checkpoint) -> Sequence[str | Path]:
    for command in [[chosen]] if chosen else _usual_pythons():
        if _is_right_version(command, checkpoint):
            return command
    cause = f"{chosen} is no" if chosen else "This computer has no"
    raise Refusal(
        f"{cause} Python {VERSION}, which ReverSim needs. Install it from "
        "https://www.python.org/downloads/, or say where its program is."
    )


def _usual_pythons() -> Iterator[Sequence[str | Path]]:
    if not IS_PACKAGED:
        yield [sys.executable]
    yield from ([f"python{VERSION}"], ["py", f"-{VERSION}"], ["python3"])
    # pyenv and uv keep their versions off the PATH.
    for pattern in (f".pyenv/versions/{VERSION}*", f".local/share/uv/python/cpython-{VERSION}*"):
        yield from ([found] for found in sorted(Path.home().glob(f"{pattern}/bin/python3")))


def _is_right_version(python: Sequence[str | Path], checkpoint: Checkpoint) -> bool:
    try:
        return _run([*python, "-I", "-c", _PRINT_VERSION], checkpoint) == (0, VERSION)
    except OSError:
        return False


def _require(command: Sequence[str | Path], done: str, checkpoint: Checkpoint) -> None:
    status, output = _run(command, checkpoint)
    if status:
        raise Refusal(f"ReverSim's Python environment could not be {done}:\n{last_lines(output)}")


def _run(command: Sequence[str | Path], checkpoint: Checkpoint) -> tuple[int, str]:
    """Returns the exit status and the output. A checkpoint that raises ends the program."""
    with TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        wait_for(process, checkpoint)
        log.seek(0)
        return process.returncode, log.read().decode(errors="replace").strip()

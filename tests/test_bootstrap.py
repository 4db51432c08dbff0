"""scripts/bootstrap.py, on a PATH that holds nothing but fakes."""

import importlib.util
import os
import sys
from io import StringIO
from types import SimpleNamespace

import pytest

from tests.support.cases import ROOT
from tests.support.commands import written

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the fakes are shell scripts")

MAKES_A_VENV = """
for last; do :; done
if [ "$2" = venv ]; then /bin/mkdir -p "$last/bin"; /bin/cp "$0" "$last/bin/python"; fi
"""
INSTALL = "apt-get install -y -qq --no-install-recommends libegl1"


class Machine:
    """A checkout on a Debian system that has every package, used by root."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._patch = folder, monkeypatch
        self.root = folder / "my checkout"
        written(self.root / "pyproject.toml", "")
        written(self.root / "scripts" / "pins.txt", "click==8.2\n")
        path = written(
            self.root / "scripts" / "bootstrap.py", (ROOT / "scripts/bootstrap.py").read_bytes()
        )
        spec = importlib.util.spec_from_file_location("bootstrap", path)
        self.script = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.script)

        monkeypatch.setenv("PATH", str(folder / "bin"))
        monkeypatch.setenv("DEBIAN_FRONTEND", "noninteractive")
        monkeypatch.setattr(os, "geteuid", lambda: 0)
        python = self.fake("python", MAKES_A_VENV)
        self.script.sys = self.sys = SimpleNamespace(**vars(sys) | {"executable": str(python)})
        self.fake("apt-get")
        self.fake("sudo")
        self.lacks()

    def fake(self, name, body=""):
        log = f'echo "{name} $*" >> "{self._folder}/log"'
        path = written(self._folder / "bin" / name, f"#!/bin/sh\n{log}\n{body}\n")
        path.chmod(0o755)
        return path

    def lacks(self, *names, also=""):
        wanted = *self.script.QT_PACKAGES, *self.script.TEST_PACKAGES
        listing = "".join(f"installed {name} \n" for name in wanted if name not in names)
        self.fake("dpkg-query", f"echo '{listing}{also}'")

    def as_user(self, answer, *, at_terminal=True):
        self._patch.setattr(os, "geteuid", lambda: 1000)
        self.sys.stdin = SimpleNamespace(
            isatty=lambda: at_terminal, readline=StringIO(answer).readline
        )

    def prepare(self, *, for_tests=False):
        """The commands that it runs, but for the look at what is installed."""
        log = written(self._folder / "log", "")
        self.sys.stderr = sys.stderr  # Capturing replaces it between set-up and test.
        self.script.prepare(for_tests=for_tests)
        return [line for line in log.read_text().splitlines() if line and "dpkg" not in line]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def system_commands(commands):
    return [command for command in commands if not command.startswith("python")]


def test_first_start_installs_the_checkout_with_its_pins_and_the_second_does_nothing(machine):
    venv, *installs, compiling = machine.prepare()
    assert compiling.endswith("import compile_solver as c; c()")
    assert venv == f"python -m venv --clear {machine.root / '.venv'}"
    assert all(f"--constraint {machine.root / 'scripts/pins.txt'}" in step for step in installs)
    assert installs[-1].endswith(f"--editable {machine.root}")
    assert machine.prepare() == []


def test_set_up_keeps_standard_output_free_for_json(machine, capfd):
    machine.lacks("libegl1")
    machine.fake("apt-get", "echo Unpacking")
    machine.prepare()
    out, err = capfd.readouterr()
    assert out == ""
    assert "Unpacking" in err


@pytest.mark.parametrize("name", ["pyproject.toml", "scripts/pins.txt"])
def test_changed_recipe_installs_again_into_the_same_environment(name, machine):
    machine.prepare()
    written(machine.root / name, "changed")
    venv, *installs = machine.prepare()
    assert "--clear" not in venv
    assert installs


def test_tests_add_their_tools_once_and_that_serves_the_studio_too(machine):
    machine.prepare()
    assert machine.prepare(for_tests=True)[-2].endswith("[dev]")
    assert machine.prepare(for_tests=True) == machine.prepare() == []


def test_environment_that_lost_its_python_is_made_anew(machine):
    machine.prepare()
    machine.script.PYTHON.unlink()
    assert "--clear" in machine.prepare()[0]


def test_failed_install_says_so_and_is_tried_again(machine):
    machine.fake("python", MAKES_A_VENV + '[ "$2" = venv ]')
    for _ in range(2):
        with pytest.raises(SystemExit, match="set-up failed"):
            machine.prepare()


def test_set_up_goes_on_if_the_solver_cannot_be_compiled(machine):
    machine.fake("python", MAKES_A_VENV + '[ "$2" != -c ]')
    assert "compile_solver" in machine.prepare()[-1]
    assert machine.prepare() == []


def test_root_installs_just_the_missing_packages(machine):
    machine.lacks("libegl1", "xvfb")
    assert system_commands(machine.prepare()) == ["apt-get update -qq", INSTALL]
    assert system_commands(machine.prepare(for_tests=True))[-1] == f"{INSTALL} xvfb"


def test_renamed_package_counts_but_a_removed_one_does_not(machine):
    listing = "installed libglib2.0-0t64 libglib2.0-0 (= 2.80), other\nconfig-files libegl1 "
    machine.lacks("libglib2.0-0", "libegl1", also=listing)
    assert system_commands(machine.prepare())[-1] == INSTALL


def test_user_is_shown_the_sudo_command_and_asked(machine, capfd):
    machine.lacks("libegl1")
    machine.as_user("Y\n")
    assert system_commands(machine.prepare()) == ["sudo apt-get update -qq", f"sudo {INSTALL}"]
    assert f"sudo {INSTALL}" in capfd.readouterr().err


@pytest.mark.parametrize(("answer", "at_terminal"), [("n\n", True), ("\n", True), ("y\n", False)])
def test_without_consent_sudo_is_not_run_and_the_set_up_goes_on(
    answer, at_terminal, machine, capfd
):
    machine.lacks("libegl1")
    machine.as_user(answer, at_terminal=at_terminal)
    assert system_commands(machine.prepare()) == []
    assert f"sudo {INSTALL}" in capfd.readouterr().err
    assert machine.script.PYTHON.exists()


def test_failing_apt_is_reported_and_the_set_up_goes_on(machine, capfd):
    machine.lacks("libegl1")
    machine.fake("apt-get", "exit 100")
    assert INSTALL in machine.prepare()
    assert "could not be installed" in capfd.readouterr().err
    assert machine.script.PYTHON.exists()


def test_system_without_apt_gets_no_packages(machine):
    machine.lacks("libegl1")
    machine.fake("apt-get").unlink()
    assert system_commands(machine.prepare()) == []


@pytest.mark.parametrize(
    ("system", "processor", "minor", "newest"),
    [("linux", "x86_64", 10, 15), ("darwin", "arm64", 16, 15), ("darwin", "x86_64", 14, 13)],
)
def test_python_without_wheels_is_refused_by_its_version(system, processor, minor, newest, machine):
    machine.sys.version_info, machine.sys.version = (3, minor, 2), f"3.{minor}.2 (main)"
    machine.sys.platform = system
    machine.script.platform = SimpleNamespace(machine=lambda: processor)
    with pytest.raises(SystemExit, match=f"3.11 to 3.{newest} here. This is 3.{minor}.2"):
        machine.prepare()


def test_arguments_are_handed_to_the_environments_python(machine, monkeypatch):
    calls = []
    monkeypatch.setattr(os, "execv", lambda _, command: calls.append(command))
    machine.sys.argv = ["run", "check", "my level.txt"]
    machine.script.hand_over("hre_studio")
    python = str(machine.root / ".venv/bin/python")
    assert calls == [[python, "-P", "-m", "hre_studio", "check", "my level.txt"]]

import gc
import signal
import threading

from hre_studio.core import tuning
from tests.support.cases import CASES


def pytest_configure():
    """A run in the background ignores Ctrl-C, and the commands that tests interrupt would too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    tuning.collect_rarely()


def pytest_collection_finish():
    """Full collections then skip the thousands of tests and all that they import."""
    gc.collect()
    tuning.freeze_startup_objects()


def pytest_xdist_setupnodes():
    """Fills Numba's cache while the workers run the tests that do not need it."""
    from tests.support.solving import compile_solver

    threading.Thread(target=compile_solver).start()


def pytest_terminal_summary(terminalreporter):
    if not CASES.is_dir():
        terminalreporter.section("The recorded games were NOT compared", yellow=True, bold=True)
        terminalreporter.line(f"{CASES} is missing, so the tests that read it are skipped.")

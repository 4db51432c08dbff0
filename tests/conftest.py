import signal


def pytest_configure():
    """A run in the background ignores Ctrl-C, and the commands that tests interrupt would too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)

import pytest

from tests.support.circuits import lamp


@pytest.fixture
def path(studio):
    """Of a circuit that is open in the studio."""
    return studio.open(lamp())


@pytest.fixture
def edited(studio, path):
    """The same, with its time set to 77 and not saved."""
    studio.set_field("Time (s)", "77")
    studio.click((900, 600))
    return path

import pytest

from tests.support.solving import compile_solver


@pytest.fixture(scope="session", autouse=True)
def compiled():
    compile_solver()

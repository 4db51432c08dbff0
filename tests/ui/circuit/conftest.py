import pytest

from hre_studio import circuit
from tests.support.circuits import two_switches


@pytest.fixture
def gated(studio):
    """Switches 2 (200, 100) and 3 (200, 300), and gate 4 (500, 200), bulb 5 (700, 150)."""
    studio.open(circuit.dumps(two_switches("AndGate")))
    return studio

"""Works with truth tables held in integers. Bit k is row k, and the last switch is bit 0 of k."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from operator import add, sub

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.simulation.engine import compile_level
from hre_studio.core.cancel import Checkpoint, never_cancel

MAX_TABLE_SWITCHES = 16


@dataclass(frozen=True, slots=True)
class TruthTable:
    """Holds the rows in which each objective gets 1, and those that win."""

    switches: tuple[int, ...]
    outputs: Mapping[int, int] = field(repr=False)
    wins: int = field(repr=False)


def truth_table(level: Level, checkpoint: Checkpoint = never_cancel) -> TruthTable | None:
    """Tabulates a level without structural errors. Returns None beyond `MAX_TABLE_SWITCHES`."""
    switches = level.switches
    if len(switches) > MAX_TABLE_SWITCHES:
        return None
    checkpoint()
    circuit, ones = compile_level(level), all_rows(len(switches))
    values = circuit.evaluate(closed_rows(switches), ones)
    outputs = {id_: values[id_] for id_ in level.objectives}
    return TruthTable(switches, outputs, circuit.winners(values, ones))


def digits(row: int, switches: int) -> str:
    return f"{row:0{switches}b}" if switches else ""


def column_digits(table: int, switches: int) -> str:
    """Writes a table with one digit a row, from row 0."""
    return f"{table:0{1 << switches}b}"[::-1]


def closed_in(setting: str, switches: tuple[int, ...]) -> frozenset[int]:
    return frozenset(id_ for id_, digit in zip(switches, setting, strict=True) if digit == "1")


def row_of(closed: frozenset[int], switches: tuple[int, ...]) -> int:
    return sum(1 << bit for bit, id_ in enumerate(reversed(switches)) if id_ in closed)


def all_rows(bits: int) -> int:
    return (1 << (1 << bits)) - 1


@cache
def columns(bits: int) -> tuple[int, ...]:
    """Returns, for each bit of a row's number, the rows in which it is set."""
    found: list[int] = []
    for bit in range(bits):
        half = 1 << bit
        found = [*(column | column << half for column in found), all_rows(bit) << half]
    return tuple(found)


def closed_rows(switches: tuple[int, ...]) -> dict[int, int]:
    """Returns, for each switch, the rows in which it is closed."""
    return dict(zip(reversed(switches), columns(len(switches)), strict=True))


def cofactors(table: int, switch: int, switches: int) -> tuple[int, int]:
    """Returns the table with the switch at that index always open, and with it always closed."""
    column, distance = columns(switches)[~switch], 1 << switches - 1 - switch
    if_open, if_closed = table & ~column, table & column
    return if_open | if_open << distance, if_closed | if_closed >> distance


def depends_on(table: int, bit: int, bits: int) -> bool:
    return bool((table ^ table << (1 << bit)) & columns(bits)[bit])


def support(table: int, switches: int) -> list[int]:
    """Returns the index of each switch on which the table depends."""
    return [s for s in range(switches) if depends_on(table, switches - 1 - s, switches)]


def set_bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest


def nonlinearities(
    outputs: Mapping[int, str] | None, checkpoint: Checkpoint = never_cancel
) -> dict[int, int] | None:
    if outputs is None:
        return None
    known = {}
    for output in set(outputs.values()):
        checkpoint()
        known[output] = nonlinearity(output)
    return {id_: known[output] for id_, output in outputs.items()}


def nonlinearity(output: str) -> int:
    """Returns the fewest rows in which a column of digits differs from an affine function."""
    # The Walsh transform gives, for each xor of switches, the rows that agree less the others.
    spectrum = [1 if digit == "1" else -1 for digit in output]
    for _ in range(len(output).bit_length() - 1):
        even, odd = spectrum[::2], spectrum[1::2]
        spectrum = [*map(add, even, odd), *map(sub, even, odd)]
    return (len(output) - max(map(abs, spectrum))) // 2

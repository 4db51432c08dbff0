"""Works out a smallest circuit for each function of three switches, and writes them as a module.

A circuit is a chain of truth tables, each an and, an or or an inverter of switches and earlier
tables. Trying all chains in order of length proves each result the shortest. It takes seconds:

    python scripts/minimal_circuits.py
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from pathlib import Path

TARGET = Path(__file__).resolve().parents[1] / "hre_studio/circuit/synthesis/minimal_chains.py"
MOST_GATES = 8
ONES = 0xFF
SWITCHES = bytes((0xF0, 0xCC, 0xAA))
HEADER = '''"""Written by scripts/minimal_circuits.py. Do not edit."""

CHAINS = """
{}
"""
"""For each function of three switches that needs a gate, the truth tables of the gates of a
smallest circuit, two hexadecimal digits each. The last is the function itself."""
'''


def symmetries() -> list[bytes]:
    """What becomes of each table if the switches are reordered, or and and or change places."""
    found = []
    for order in permutations(range(3)):
        rows = [sum((row >> old & 1) << new for new, old in enumerate(order)) for row in range(8)]
        for flip in (0, 1):
            found.append(
                bytes(
                    sum((table >> (rows[row] ^ 7 * flip) & 1 ^ flip) << row for row in range(8))
                    for table in range(256)
                )
            )
    return found


SYMMETRIES = symmetries()


def next_tables(chain: bytes) -> set[int]:
    signals = SWITCHES + chain
    tables = {signal ^ ONES for signal in signals}
    for a, b in combinations(signals, 2):
        tables.add(a & b)
        tables.add(a | b)
    return tables.difference(signals, (0, ONES))


def longer(chains: Iterable[bytes]) -> Iterator[bytes]:
    """Each chain with one more gate, but only one of those that are alike."""
    seen = set()
    for chain in chains:
        for table in next_tables(chain):
            grown = chain + bytes((table,))
            if bytes(sorted(grown)) not in seen:
                seen.update(bytes(sorted(grown.translate(change))) for change in SYMMETRIES)
                yield grown


def shortest_chains(most_gates: int) -> dict[int, bytes]:
    """For the functions that need from one gate to so many."""
    best: dict[int, bytes] = {}
    missing = set(range(1, ONES)).difference(SWITCHES)

    def note(chain: bytes) -> None:
        for table in next_tables(chain) & missing:
            for change in SYMMETRIES:
                best.setdefault(change[table], (chain + bytes((table,))).translate(change))
                missing.discard(change[table])

    # The two longest lengths are too many to keep, and so are tried as they come.
    chains = [b""]
    for _ in range(most_gates - 2):
        for chain in chains:
            note(chain)
        chains = list(longer(chains))
    for chain in chains:
        note(chain)
    for chain in chains:
        for table in next_tables(chain) if missing else ():
            note(chain + bytes((table,)))
    return best


def main() -> None:
    best = shortest_chains(MOST_GATES)
    words = [best[table].hex() for table in sorted(best)]
    lines = (" ".join(words[start : start + 5]) for start in range(0, len(words), 5))
    TARGET.write_text(HEADER.format("\n".join(lines)), encoding="utf-8")


if __name__ == "__main__":
    main()

"""How long tidy, build, generate and import take, and what they make. Times are wall-clock.

Tidy gets the published study levels from scrambled places, random puzzles, and ripple-carry adders.
Untangle gets those of the first 100 recorded circuits that have a flaw. The figures with a target
time the whole command, with the start of the program.
"""

import os
from collections import Counter
from random import Random
from statistics import median
from time import perf_counter

import pytest

from hre_studio import circuit
from hre_studio.circuit import hdl, layout
from hre_studio.circuit.generation import variants
from hre_studio.circuit.layout.evaluation import draw
from hre_studio.circuit.synthesis import build
from hre_studio.core.bundled import LEVELS
from hre_studio.core.cancel import never_cancel
from hre_studio.core.problems import Refusal
from tests.circuit.hdl.designs import ADDER, C17, needs_yosys, proves_equal
from tests.circuit.layout.samples import (
    DRAWING_CODES,
    adder,
    gates_of,
    puzzle,
    scrambled,
    study_levels,
)
from tests.support.cases import needs_cases, records
from tests.support.circuits import codes, lamp
from tests.support.commands import STUDIO, spawn, written

SEEDS = range(5)


def timed(work, *args, **flags):
    start = perf_counter()
    return work(*args, **flags), perf_counter() - start


def spread(times):
    return f"median {median(times):.1f} s, slowest {max(times):.1f} s"


def outcome(tidied, seconds):
    assert DRAWING_CODES.intersection(codes(tidied.level)) <= {"off-canvas"}
    return (
        f"{len(gates_of(tidied.level))} gates, {tidied.crossings} crossings, "
        f"{'fits' if tidied.fits else 'off the canvas'}, {seconds:.1f} s"
    )


@needs_cases
def test_tidy_study_levels():
    levels = [circuit.load(path) for path in study_levels()]
    drawn = [draw(level, never_cancel) for level in levels]
    print(f"\n{len(levels)} levels as drawn: {totals(drawn)}")
    for seed in SEEDS:
        runs = [timed(layout.tidy, scrambled(level, Random(seed)), seed=seed) for level in levels]
        results, times = zip(*runs, strict=True)
        assert not any(DRAWING_CODES.intersection(codes(result.level)) for result in results)
        print(f"seed {seed}: {totals(results)}, slowest {max(times):.2f} s")


def totals(drawings):
    return f"{sum(d.crossings for d in drawings)} crossings, {sum(d.bends for d in drawings)} bends"


@pytest.mark.parametrize("gates", [10, 20, 30])
def test_tidy_random_puzzles(gates):
    runs = [timed(layout.tidy, puzzle(Random(seed), gates)) for seed in SEEDS]
    clean, times = sum(result.is_clean for result, _ in runs), [seconds for _, seconds in runs]
    print(f"\n{gates} gates: {clean} of {len(runs)} clean, {spread(times)}")


@pytest.mark.parametrize("bits", [4, 10, 50])
def test_tidy_adders(bits):
    print(f"\n{bits} bits: {outcome(*timed(layout.tidy, adder(bits)))}")


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("a 5-bit adder", adder(5)),
        *((f"{gates} random gates", puzzle(Random(5), gates)) for gates in (30, 120, 500)),
    ],
    ids=["adder", "30", "120", "500"],
)
def test_tidy_of_a_circuit_that_cannot_fit(name, level, figure, process, tmp_path):
    source, result = written(tmp_path / "in.txt", circuit.dumps(level)), tmp_path / "out.txt"
    process(*STUDIO, "tidy", written(tmp_path / "lamp.txt", lamp()), "-o", result)  # Compiles.
    ended, seconds = timed(process, *STUDIO, "tidy", source, "-o", result, check=False)
    assert ended.returncode == 1
    assert DRAWING_CODES.intersection(codes(circuit.load(result))) == {"off-canvas"}
    figure(f"Tidy of {name}", f"{seconds:.1f} s", "", "3 s", seconds <= 3)


@needs_cases
def test_untangle_recorded_circuits(figure):
    levels = [circuit.loads(record["level"]) for record in records("circuits.jsonl")[:100]]
    before = [len(draw(level, never_cancel).faults) for level in levels]
    runs = [timed(layout.untangle, level) for level, n in zip(levels, before, strict=True) if n]
    left = [result.flaws for result, _ in runs]
    unmoved = sum(not result.flaws and "move" not in result.message for result, _ in runs)
    print(f"\n{sum(left)} of {sum(before)} flaws left, {spread([seconds for _, seconds in runs])}")
    work, flawless = f"Untangling {len(runs)} circuits", left.count(0)
    figure(work, f"{flawless} flawless", f"{unmoved} with no move", "80", flawless >= 80)


@pytest.mark.parametrize(
    "bulbs", [["00010111"], ["a ^ b ^ c", "00010111"], ["0110101100101110"], ["a^b^c^d^e^f"]]
)
def test_build(bulbs):
    print(f"\n{bulbs}: {outcome(*timed(build, bulbs, []))}")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cores cannot be chosen")
def test_generate_on_one_core_and_on_two(figure, process, tmp_path):
    def run(cores):
        os.sched_setaffinity(0, sorted(available)[:cores])
        flags = "--class", "high", "--count", "20", "--seed", "1", "-o", tmp_path / str(cores)
        seconds = timed(process, *STUDIO, "generate", *flags)[1]
        return [path.read_bytes() for path in sorted(flags[-1].iterdir())], seconds

    available = os.sched_getaffinity(0)
    process(*STUDIO, "generate", "--class", "low", "-o", tmp_path / "compiled")
    try:
        (first, one), (second, two) = run(1), run(2)
    finally:
        os.sched_setaffinity(0, available)
    assert first == second
    figure("Generating 20 high levels", f"{two:.1f} s", f"{one:.1f} s on one core", "8 s", two <= 8)


@pytest.mark.parametrize("name", ["low", "medium", "camouflaged", "covert"])
def test_generate(name, tmp_path):
    count = "10" if name == "low" else "20"
    flags = "--class", name, "--count", count, "--seed", "1", "-o", tmp_path
    result, seconds = timed(spawn, *STUDIO, "generate", *flags)
    levels = [circuit.load(path) for path in tmp_path.iterdir()]
    assert (result.returncode, [code for level in levels for code in codes(level)]) == (0, [])
    wins = Counter(setting for level in levels for setting in circuit.solve(level).solutions)
    print(f"\n{count} {name}: {seconds:.1f} s, wins of each setting {sorted(wins.values())}")


@pytest.mark.parametrize("source", ["bundled", pytest.param("study", marks=needs_cases)])
def test_variants(source):
    paths = study_levels() if source == "study" else sorted(LEVELS.glob("circuit/*"))
    times = []
    for path in paths:
        try:
            times.append(timed(list, variants(circuit.load(path), 3, 1))[1])
        except Refusal as refusal:
            print(f"\n{path.name}: {refusal}")
    print(f"\n{len(times)} of {len(paths)} give three, {spread(times)}")


@needs_yosys
@pytest.mark.parametrize(
    ("name", "text", "ports"),
    [("c17.v", C17, ([1] * 5, [1, 1])), ("adder.v", ADDER, ([4, 4, 1], [1, 4]))],
    ids=["c17", "adder"],
)
def test_import(name, text, ports, tmp_path):
    imported, seconds = timed(hdl.import_hdl, written(tmp_path / name, text))
    assert proves_equal(tmp_path, hdl.to_verilog(imported.level, "x"), name, ports)
    print(f"\n{name}: {outcome(imported, seconds)}")

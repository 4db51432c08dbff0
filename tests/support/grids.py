"""Writes grid levels in few words, and makes them up."""

import json
from itertools import islice

from hre_studio import grid

CHANNEL_NAMES = [
    "green",
    "blue",
    "red",
    "yellow",
    "cyan",
    "purple",
    "orange",
    "lime",
    "pink",
    "brown",
    "grey",
    "white",
]


def cell(x, y, module="wire", wires="", channel=None, **more):
    entry = {"x": x, "y": y, "module": module, "wires": wires, **more}
    return entry | ({"channel": channel} if channel else {})


def content_of(*cells, **members):
    head = {"format": "hre-grid", "version": 1, "pattern": [["green"]]}
    return head | {"cells": list(cells)} | members


def text_of(*cells, **members):
    return json.dumps(content_of(*cells, **members))


def board(*cells, **members):
    return grid.loads(text_of(*cells, **members))


def beacon(channel="green", y=0, **more):
    """Two cells that emit one signal in every power tick."""
    return cell(0, y, "power", "E", **more), cell(1, y, "emitter", "W", channel, **more)


def ticks(level, count):
    return list(islice(grid.run(level), count))


def codes(level):
    return [problem.code for problem in grid.check(level)]


def random_board(rng, width, height):
    """The content of a file: densely wired, on few channels, so that much happens."""
    channels = rng.sample(CHANNEL_NAMES, rng.randint(1, 4))
    modules = ["wire"] * 3 + ["bridge", "or", "and", "power"] + ["receiver", "emitter"] * 2
    cells = []
    for y in range(height):
        for x in range(width):
            module = rng.choice(modules)
            entry = cell(x, y, module, "".join(s for s in "NESW" if rng.random() < 0.75))
            if module in ("receiver", "emitter"):
                entry["channel"] = rng.choice(channels)
            if module in ("or", "and"):
                entry["outputs"] = "".join(s for s in "NESW" if rng.random() < 0.4)
            if rng.random() < 0.2:
                entry["toggle"] = {"channel": rng.choice(channels), "on": rng.random() < 0.6}
            if rng.random() < 0.2:
                entry["rotator"] = {"channel": rng.choice(channels)}
            if rng.random() < 0.2:
                entry["locked"] = True
            if rng.random() < 0.9:
                cells.append(entry)
    pattern = [rng.choices(channels, k=rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
    return content_of(*cells, width=width, height=height, pattern=pattern, repetitions=2)

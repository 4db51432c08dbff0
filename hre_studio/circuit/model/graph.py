"""Traverses the graph of wires, without recursion: reachability, order, loops and nets."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from hre_studio.circuit.model.level import Level
from hre_studio.circuit.model.records import Type

N = TypeVar("N")
Edges = Mapping[int, Sequence[int]]


def reach(starts: Iterable[N], edges: Mapping[N, Sequence[N]]) -> set[N]:
    """Returns the starts, and all that the edges lead to from them."""
    seen = set(starts)
    frontier = list(seen)
    while frontier:
        for neighbour in edges.get(frontier.pop(), ()):
            if neighbour not in seen:
                seen.add(neighbour)
                frontier.append(neighbour)
    return seen


def path_to(end: N, came_from: Mapping[N, N]) -> list[N]:
    """Returns the path by which a search has reached a node, from its start."""
    path = [end]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return path[::-1]


def flow_order(edges: Edges) -> list[int]:
    """Sorts topologically (Kahn's algorithm), and leaves out nodes in or behind a loop."""
    waiting = dict.fromkeys(edges, 0)
    for targets in edges.values():
        for target in targets:
            waiting[target] += 1
    order = [node for node, count in waiting.items() if not count]
    for node in order:
        for target in edges[node]:
            waiting[target] -= 1
            if not waiting[target]:
                order.append(target)
    return order


def loops(level: Level) -> list[list[int]]:
    """Returns a shortest loop through the lowest id of each strongly connected component."""
    cyclic = set(level.elements).difference(flow_order(level.targets), flow_order(level.sources))
    forward = {id_: [t for t in level.targets[id_] if t in cyclic] for id_ in sorted(cyclic)}
    backward = {id_: [s for s in level.sources[id_] if s in cyclic] for id_ in cyclic}
    found = []
    for start in reversed(_finishing_order(forward)):
        if start in backward:
            component = reach([start], backward) & backward.keys()
            for id_ in component:
                del backward[id_]
            inside = {id_: [t for t in forward[id_] if t in component] for id_ in component}
            if loop := _shortest_loop(min(component), inside):
                found.append(loop)
    return sorted(found)


def _finishing_order(edges: Edges) -> list[int]:
    """Runs the first pass of Kosaraju's algorithm."""
    order, seen = [], set()
    stack = [(-1, iter(edges))]
    while stack:
        node, onward = stack[-1]
        following = next((target for target in onward if target not in seen), None)
        if following is None:
            order.append(node)
            stack.pop()
        else:
            seen.add(following)
            stack.append((following, iter(edges[following])))
    return order[:-1]


def _shortest_loop(start: int, edges: Edges) -> list[int]:
    came_from: dict[int, int] = {}
    frontier = deque([start])
    while frontier:
        node = frontier.popleft()
        for target in edges[node]:
            if target == start:
                return path_to(node, came_from)
            if target not in came_from:
                came_from[target] = node
                frontier.append(target)
    return []


def nets(level: Level) -> dict[int, int]:
    """Maps each element to the one whose output it passes on: itself, unless it is a splitter."""
    net = {id_: id_ for id_ in level.elements}
    into_splitters = {
        id_: [target for target in targets if level.elements[target].type == Type.SPLITTER]
        for id_, targets in level.targets.items()
    }
    for id_ in flow_order(into_splitters):
        for splitter in into_splitters[id_]:
            net[splitter] = net[id_]
    return net

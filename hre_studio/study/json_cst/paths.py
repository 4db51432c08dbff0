"""Reads and replaces the values of a tree by their path of keys and indices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hre_studio.core.problems import Refusal
from hre_studio.core.wording import quoted
from hre_studio.study.json_cst.tree import Array, Member, Node, Object, Position, Scalar, scalar

JsonPath = tuple[str | int, ...]


def plain(node: Node) -> Any:
    """The value as `json.loads` gives it."""
    if isinstance(node, Scalar):
        return node.value
    if isinstance(node, Array):
        return [plain(item) for item in node.items]
    return {member.name: plain(member.value) for member in node.members}


def node_of(value: Any, old: Node | None = None) -> Node:
    """The tree for a Python value. What is as in `old` keeps its spelling and spacing."""
    if isinstance(value, Mapping):
        known = old if isinstance(old, Object) else Object()
        members = {member.name: member for member in known.members}
        kept = (members.get(key) or Member(scalar(key), Array()) for key in value)
        new = (replace(m, value=node_of(value[m.name], known.get(m.name))) for m in kept)
        return replace(known, members=tuple(new))
    if isinstance(value, Sequence) and not isinstance(value, str):
        before = old if isinstance(old, Array) else Array()
        spelt = {repr(plain(item)): item for item in before.items}
        return replace(before, items=tuple(spelt.get(repr(v)) or node_of(v) for v in value))
    return old if isinstance(old, Scalar) and repr(old.value) == repr(value) else scalar(value)


def position_of(root: Node, path: JsonPath) -> Position:
    """The position of the value, or of the nearest one around it that exists."""
    step = _step(root, path[0]) if path else None
    return () if step is None else (step[0], *position_of(step[1], path[1:]))


def at(root: Node, path: JsonPath) -> Node | None:
    """The value at the path, if there is one."""
    if not path:
        return root
    step = _step(root, path[0])
    return None if step is None else at(step[1], path[1:])


def with_member(node: Object, name: str, value: Any) -> Object:
    """Sets one member to a Python value, as `node_of` spells it."""
    return node.having(name, node_of(value, node.get(name)))


def put(root: Object, path: Sequence[str], node: Node | None) -> Object:
    """Sets the value, and makes the objects on the way to it. None removes the key."""
    if not path:
        assert isinstance(node, Object)
        return node
    key, *rest = path
    if not rest:
        return root.without(key) if node is None else root.having(key, node)
    child = root.get(key)
    if node is None and not isinstance(child, Object):
        return root
    if child is None or (isinstance(child, Scalar) and child.value is None):
        child = Object()
    if not isinstance(child, Object):
        raise Refusal(f"{quoted(key)} is no object, in braces. Correct that first.")
    return root.having(key, put(child, rest, node))


def renamed(node: Object, old: str, new: str) -> Object:
    """The object with another name for one key, in the same place."""
    members = (replace(m, key=scalar(new)) if m.name == old else m for m in node.members)
    return replace(node, members=tuple(members))


def _step(node: Node, step: str | int) -> tuple[int, Node] | None:
    if isinstance(node, Object) and isinstance(step, str):
        index = node.index(step)
        return None if index is None else (index, node.members[index].value)
    if isinstance(node, Array) and isinstance(step, int) and 0 <= step < len(node.items):
        return step, node.items[step]
    return None

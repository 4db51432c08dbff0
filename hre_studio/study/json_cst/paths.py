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


def position_of(node: Node, path: JsonPath) -> Position:
    """The position of the value, or of the nearest one around it that exists."""
    match node, path:
        case Object() as owner, (str(key), *_) if (found := owner.index(key)) is not None:
            return found, *position_of(owner.members[found].value, path[1:])
        case Array(items), (int(index), *_) if 0 <= index < len(items):
            return index, *position_of(items[index], path[1:])
    return ()


def at(node: Node | None, *keys: str) -> Node | None:
    """The value below these keys, if there is one."""
    for key in keys:
        node = node.get(key) if isinstance(node, Object) else None
    return node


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

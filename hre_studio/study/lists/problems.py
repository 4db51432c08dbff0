"""Ties a problem to a pool or an entry of a level list."""

from dataclasses import replace

from hre_studio import formats
from hre_studio.study.json_cst.paths import JsonPath
from hre_studio.study.json_cst.tree import Object
from hre_studio.study.lists.level_list import Entry, Pool
from hre_studio.study.problems import Fix, StudyProblem, at_path

LIST_LABELS = {
    "amount": "Amount",
    "shuffle": "Shuffle",
    "eliminate": "Eliminate",
    "shuffle_amount": "Mix groups",
    "levels": "Entries",
    "name": "Name",
    "type": "Type",
    "group": "Group",
}
"""The fields of pools and entries, by their key in the file."""


def list_label(path: JsonPath) -> str:
    """The field that a problem's path leads to. It is empty for a whole pool or entry."""
    return LIST_LABELS.get(str(path[-1]), "") if path[1:] else ""


def list_problem(
    code: str, pool: Pool, part: Pool | Entry, member: str, message: str, quick_fix: Fix = None
) -> StudyProblem:
    """Makes a problem of one member of the part, or of the whole part if `member` is empty."""
    within: JsonPath = ("levels", *part.position[2:]) if isinstance(part, Entry) else ()
    path = pool.name, *within, *([member] if member else [])
    at = part.json.index(member) if member and isinstance(part.json, Object) else None
    return replace(
        at_path(code, path, message, quick_fix),
        file=formats.LIST_NAME,
        subjects=(part.key,),
        position=part.position if at is None else (*part.position, at),
    )

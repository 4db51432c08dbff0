"""Ties a problem to a pool or an entry of a level list."""

from dataclasses import astuple, replace

from hre_studio import formats
from hre_studio.study.json_cst.tree import Object
from hre_studio.study.lists.level_list import Entry, Pool
from hre_studio.study.problems import Fix, StudyProblem, at_path


def list_problem(
    code: str, pool: Pool, part: Pool | Entry, member: str, message: str, quick_fix: Fix = None
) -> StudyProblem:
    """Makes a problem of one member of the part, or of the whole part if `member` is empty."""
    within = ("levels", *astuple(part.key)[1:]) if isinstance(part, Entry) else ()
    path = pool.name, *within, *([member] if member else [])
    at = part.json.index(member) if member and isinstance(part.json, Object) else None
    return replace(
        at_path(code, path, message, quick_fix),
        file=formats.LIST_NAME,
        subjects=(part.key,),
        position=part.position if at is None else (*part.position, at),
    )

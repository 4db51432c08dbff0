"""Small level lists, written as plain JSON values."""

import json

from hre_studio.study.lists.level_list import LevelList


def level(name, **others):
    return {"name": name, "type": "level", **others}


def slide(name, **others):
    return {"name": name, "type": "info", **others}


def variants(stem, groups="ab"):
    return [level(f"{stem}-{group}", group=group) for group in groups]


def pool(*entries, **options):
    """An entry that is only a name is a level."""
    return {**options, "levels": [level(e) if isinstance(e, str) else e for e in entries]}


def text_of(**pools):
    return json.dumps(pools, indent="\t") + "\n"


def list_of(**pools):
    return LevelList.from_bytes(text_of(**pools).encode())


def saved(level_list):
    return json.loads(level_list.to_bytes())

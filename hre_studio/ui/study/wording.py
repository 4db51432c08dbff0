"""How the editors write names, and problems without the JSON of the files."""

from hre_studio.circuit.model.format import SUFFIX
from hre_studio.core.wording import quoted
from hre_studio.study.config import settings
from hre_studio.study.config.phases import PHASE_TYPES, SKILL
from hre_studio.study.config.study import LIST
from hre_studio.study.json_cst.paths import JsonPath
from hre_studio.study.lists.problems import list_label
from hre_studio.study.problems import StudyProblem

_LABELS = {
    "languages": "Languages",
    "groups": "Groups",
    "gamerules": "Rules",
    "config": "Rules",
    "footer": "Links",
    "phases": "Phases",
    "pools": "Pools",
    settings.UNREPORTED: "Record browser errors",
    **{name: type_.label for name, type_ in PHASE_TYPES.items()},
}
_LONGEST_PLACE = 22


def short_name(name: str) -> str:
    """A level's or slide's name without its folders and its extension."""
    return name.rstrip("/").rpartition("/")[2].removesuffix(SUFFIX) or "(no name)"


def short_place(name: str) -> str:
    return name if len(name) <= _LONGEST_PLACE else name[: _LONGEST_PLACE - 1] + "…"


def plain_message(problem: StudyProblem) -> str:
    """The problem's message, after the label that Properties has for its value."""
    label = list_label if problem.file == LIST else _config_label
    return problem.labelled(label(problem.path))


def _config_label(path: JsonPath) -> str:
    """Is empty for a group, a phase or a pool, which the problem's place names."""
    match path:
        case () | ("groups", _) | ("groups", _, "phases", int()) | ("groups", _, _, "pools", int()):
            return ""
        case ("groups", _, phase, "groups", *target) if phase == SKILL:
            return " ".join(["Next group", *map(quoted, map(str, target))])
        case ("groups", _, _, key):
            return _label(str(key), settings.PHASE_SETTINGS)
        case ("groups", _, key):
            return _label(str(key), settings.GROUP_SETTINGS)
        case ("gamerules", name):
            return f"Rules {quoted(str(name))}"
        case ("gamerules", _, *keys):
            return _label(".".join(map(str, keys)), settings.RULE_SETTINGS)
    return _label(".".join(key for key in path if isinstance(key, str)), settings.STUDY_SETTINGS)


def _label(key: str, table: dict[str, settings.Setting]) -> str:
    """A key that the game does not know has no label, and is quoted."""
    if setting := table.get(key):
        return f"{setting.section}, {setting.label}" if "." in key else setting.label
    section = next((s.section for s in table.values() if s.path[0] == key), None)
    return section or _LABELS.get(key) or quoted(key.rpartition(".")[2])

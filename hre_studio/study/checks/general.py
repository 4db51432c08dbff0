"""Checks the top level of gameConfig.json: languages, the start page and the lists of parts."""

from collections.abc import Iterator, Mapping
from string import Formatter

from hre_studio.core.wording import quoted
from hre_studio.study.checks import values
from hre_studio.study.config.settings import DEFAULT_ASSET_PATH, STUDY_SETTINGS, UNREPORTED
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import object_in, texts_in
from hre_studio.study.problems import NO_START, StudyProblem, at_path

_KEYS = {
    *("groups", "gamerules", "languages", UNREPORTED, "footer"),
    *(setting.path[0] for setting in STUDY_SETTINGS.values()),
}
_NO_START_PAGE = "The start page gives HTTP 500."


def general_problems(study: Study) -> Iterator[StudyProblem]:
    json = study.json
    for key in ("groups", "gamerules"):
        if key not in json:
            yield values.missing((key,), NO_START, {})
        elif not isinstance(json[key], Mapping):
            yield values.no_object((key,), NO_START)
        yield from values.key_problems(study, (key,), None)
    if json.get("groups") == {}:
        message = "A study needs at least one group. The welcome page gives HTTP 500."
        yield at_path("bad-setting", ("groups",), message)
    if study.asset_path is None:
        message = f"This must be a folder below the server's instance folder. {NO_START}"
        quick_fix = values.setting_to(("assetPath",), DEFAULT_ASSET_PATH)
        yield at_path("bad-setting", ("assetPath",), message, quick_fix)
    yield from _languages(study)
    yield from _group_index(study)
    yield from _blacklist(study)
    others = (setting for key, setting in STUDY_SETTINGS.items() if key != "assetPath")
    yield from values.value_problems((), json, others)
    yield from values.footer_problems((), json)
    yield from values.key_problems(study, (), _KEYS)


def placeholders(text: str) -> list[str] | None:
    """The names in braces. None if the server fails when it fills them in."""
    try:
        parts = [part[1:] for part in Formatter().parse(text) if part[1] is not None]
    except ValueError:
        return None
    names = [name or "" for name, _, _ in parts]
    is_plain = all(name and not name.isdecimal() and not {".", "["} & set(name) for name in names)
    return names if is_plain and not any(spec or how for _, spec, how in parts) else None


def _languages(study: Study) -> Iterator[StudyProblem]:
    path, given = ("languages",), study.json.get("languages")
    if "languages" not in study.json:
        yield values.missing(path, NO_START, ["en"])
        return
    codes = (given,) if isinstance(given, str) else texts_in(study.json, "languages")
    meant = [code.strip().lower() for code in codes if code.strip()] or ["en"]
    if given != meant:
        message = (
            'This must be a list of at least one lower-case code, such as ["en", "de"]. '
            "The server does not start, or shows the wrong texts."
        )
        yield at_path("bad-setting", path, message, values.setting_to(path, meant))


def _group_index(study: Study) -> Iterator[StudyProblem]:
    path, index = ("groupIndex",), object_in(study.json, "groupIndex")
    if "groupIndex" not in study.json:
        yield values.missing(path, _NO_START_PAGE, {"enabled": False})
    elif not isinstance(given := study.json["groupIndex"], Mapping):
        quick_fix = values.setting_to(
            path, {"enabled": given is True}, "on" if given is True else "off"
        )
        yield values.no_object(path, _NO_START_PAGE, quick_fix)
    elif "enabled" not in index:
        yield values.missing((*path, "enabled"), _NO_START_PAGE, False)
    names = placeholders(str(study.setting("groupIndex.footer")))
    if index.get("enabled") and (names is None or set(names) - {"author", "year"}):
        message = f"Only {{author}} and {{year}} may stand in braces. {_NO_START_PAGE}"
        yield at_path("bad-setting", (*path, "footer"), message)
    yield from values.key_problems(study, path, ("enabled", "showDebug", "footer"))


def _blacklist(study: Study) -> Iterator[StudyProblem]:
    names = study.json.get(UNREPORTED, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        message = f"This must be a list of group names. {values.WRONG_RULES}"
        quick_fix = values.setting_to((UNREPORTED,), [names] if isinstance(names, str) else [])
        yield at_path("bad-setting", (UNREPORTED,), message, quick_fix)
        return
    for at, name in enumerate(names):
        if name not in study.groups:
            yield at_path("no-effect", (UNREPORTED, at), f"There is no group {quoted(name)}.")

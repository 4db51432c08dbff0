"""Checks the keys and values of an object in gameConfig.json against a table of settings."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from hre_studio.core.fields import Choice
from hre_studio.core.problems import QuickFix
from hre_studio.core.wording import quoted, shortened
from hre_studio.study.config.settings import Setting
from hre_studio.study.config.study import Study
from hre_studio.study.config.views import Json
from hre_studio.study.editing.rewriting import node_at, with_key_renamed, with_value, without
from hre_studio.study.editing.settings import expectation
from hre_studio.study.json_cst.tree import Object
from hre_studio.study.problems import StudyProblem, at_path, fix

Keys = tuple[str, ...]
WRONG_RULES = "The game fails on it, or plays by other rules."
_SKIP_SETTINGS = "competitionShowSkipButton", "skillShowSkipButton", "tutorialAllowSkip"
_LONGEST_GUESSED = 80


def closest(typed: str, choices: Iterable[str]) -> str | None:
    """The choice that was probably meant."""
    by_key = {choice.lower(): choice for choice in choices}
    close = get_close_matches(typed[:_LONGEST_GUESSED].strip().lower(), by_key, 1, 0.75)
    return by_key[close[0]] if close else None


def did_you_mean(meant: str | None) -> str:
    return f" Did you mean {quoted(meant)}?" if meant else ""


def setting_to(path: Keys, value: Any, label: str = "") -> QuickFix[Study]:
    label = label or shortened(json.dumps(value, ensure_ascii=False))
    return fix(f"Make it {label}", with_value, path, value)


def removing(path: Keys) -> QuickFix[Study]:
    return fix("Remove it", without, path)


def missing(path: Keys, effect: str, value: Any) -> StudyProblem:
    """A required key is absent. The quick fix adds it with this value."""
    add = fix("Add it", with_value, path, value)
    return at_path("bad-setting", path, f"This key is missing. {effect}", add)


def no_object(path: Keys, effect: str, quick_fix: QuickFix[Study] | None = None) -> StudyProblem:
    message = f"This must be an object, in braces. {effect}"
    return at_path("bad-setting", path, message, quick_fix)


def value_problems(
    path: Keys, owner: Json, settings: Iterable[Setting], effect: str = WRONG_RULES
) -> Iterator[StudyProblem]:
    """Each of these settings that the owner, at this path, has with a bad value."""
    for setting in settings:
        *parents, key = setting.path
        holder = owner.get(parents[0]) if parents else owner
        if not isinstance(holder, Mapping) or key not in holder or setting.accepts(holder[key]):
            continue
        place, value = (*path, *setting.path), holder[key]
        meant = _meant(setting, value)
        quick_fix = removing(place) if value is None and not parents else None
        quick_fix = setting_to(place, meant[0], setting.label_of(meant[0])) if meant else quick_fix
        message = f"This must be {expectation(setting)}."
        if key in _SKIP_SETTINGS:
            acts_as = "yes" if key == "tutorialAllowSkip" else "struggling"
            message += f" The game takes anything else as {acts_as}."
            yield at_path("no-effect", place, message, quick_fix)
        else:
            yield at_path("bad-setting", place, f"{message} {effect}", quick_fix)


def key_problems(
    study: Study, path: Keys, known: Collection[str] | None, idle: Mapping[str, str] | None = None
) -> Iterator[StudyProblem]:
    """The object's repeated, unknown and idle keys. With `known` None, any key is known."""
    node = node_at(study, path)
    counts = Counter(member.name for member in node.members) if isinstance(node, Object) else {}
    for key, count in counts.items():
        place = *path, key
        if count > 1:
            message = "This key is given again, and only the last counts. Keep one."
            yield at_path("no-effect", place, message)
        if idle and key in idle:
            yield at_path("no-effect", place, idle[key], removing(place))
        elif known is not None and key not in known:
            meant = closest(key, (name for name in known if name not in counts))
            rename = fix(f"Name it {meant}", with_key_renamed, path, key, meant) if meant else None
            message = f"The game ignores this key.{did_you_mean(meant)}"
            yield at_path("no-effect", place, message, rename or removing(place))


def footer_problems(path: Keys, owner: Json) -> Iterator[StudyProblem]:
    footer = owner.get("footer", {})
    if not isinstance(footer, Mapping) or not all(isinstance(a, str) for a in footer.values()):
        place = *path, "footer"
        message = "This must be an object that maps labels to addresses. The page fails on it."
        quick_fix = None if footer else setting_to(place, {})
        yield at_path("bad-setting", place, message, quick_fix)


def _meant(setting: Setting, value: object) -> list[Any]:
    """The one value that differs from this only in its quotes, case or spelling, if any."""
    typed = str(value).strip().lower()
    guesses: list[Any] = []
    with suppress(ValueError, RecursionError):
        guesses.append(parsed := json.loads(typed))
        guesses += [int(parsed)] if isinstance(parsed, float) and parsed.is_integer() else []
    for word, flag in (("yes", True), ("no", False)):
        if typed in (word, str(flag).lower(), str(int(flag))):
            guesses += flag, word
    if isinstance(setting.control, Choice):
        words = (o.value for o in setting.control.options if isinstance(o.value, str))
        guesses += filter(None, [closest(typed, words)])
    return [guess for guess in guesses if setting.accepts(guess)][:1]

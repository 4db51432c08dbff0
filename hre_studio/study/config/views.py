"""Read-only views of gameConfig.json. What is missing or bad reads as the game's default."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hre_studio.study.config import phases
from hre_studio.study.config.settings import (
    GROUP_SETTINGS,
    PHASE_SETTINGS,
    RULE_SETTINGS,
    is_number,
)

Json = Mapping[str, Any]


def object_in(owner: Json, key: str) -> Json:
    """The object under this key, or an empty one."""
    value = owner.get(key)
    return value if isinstance(value, Mapping) else {}


def texts_in(owner: Json, key: str) -> tuple[str, ...]:
    """The list under this key. An item that is no text reads as empty, so that indices hold."""
    value = owner.get(key)
    return tuple(v if isinstance(v, str) else "" for v in value) if isinstance(value, list) else ()


class SessionTimer(NamedTuple):
    """A gamerule's `timeLimit` or `pause`. Times are seconds."""

    after: float
    start_event: str | None
    """The phase from whose first screen it counts. None is the first phase."""
    duration: float = 0
    slide: str = ""
    """For a pause, the name of its `special` slide, such as pause/pause.txt."""


@dataclass(frozen=True, slots=True)
class Gamerule:
    """The rules of one or more groups. `rules["scoreValues.simulate"]` reads any setting."""

    name: str
    """Empty for the game's defaults."""
    json: Json

    def __getitem__(self, key: str) -> Any:
        return RULE_SETTINGS[key].read(self.json)

    def difficulty(self, phase: str) -> str:
        """EASY, MEDIUM, ADVANCED or HARD."""
        return str(self[f"phaseDifficulty.{phase}"]) if phase in phases.LEVEL_PHASES else "MEDIUM"

    @property
    def time_limit(self) -> SessionTimer | None:
        after = self["timeLimit.after"]
        return None if after is None else SessionTimer(after, self["timeLimit.startEvent"])

    @property
    def pause(self) -> SessionTimer | None:
        if (after := self["pause.after"]) is None:
            return None
        slide = f"pause/{self['pause.fileName']}"
        return SessionTimer(after, self["pause.startEvent"], self["pause.duration"] or 0, slide)

    def disclaimer(self, language: str) -> str | None:
        """The address of the consent text in this language."""
        address: str | None = self["disclaimer"]
        return address and address.replace("{lang}", language.lower(), 1)


@dataclass(frozen=True, slots=True)
class StudyPhase:
    """One step of a group. Phases of one name in a group share their block."""

    group: str
    index: int
    name: str
    json: Json
    """Its block, which is empty if the group has none."""

    def __getitem__(self, key: str) -> Any:
        """One of `PHASE_SETTINGS`, such as timeLimit."""
        return PHASE_SETTINGS[key].read(self.json)

    @property
    def path(self) -> tuple[str, str, str]:
        """Where its block lies in the file."""
        return "groups", self.group, self.name

    @property
    def label(self) -> str:
        known = phases.PHASE_TYPES.get(self.name)
        return known.label if known else self.name

    @property
    def is_ending(self) -> bool:
        """Whether no participant goes on to the group's next phase."""
        return self.name in phases.ENDINGS or any(s <= 0 for s in self.thresholds.values())

    @property
    def takes_pools(self) -> bool:
        return self.name in phases.POOL_PHASES

    @property
    def url(self) -> str | None:
        """The one page of an Alternative phase, which then draws no pools."""
        return self["url"] if self.name == phases.ALTERNATIVE else None

    @property
    def pools(self) -> tuple[str, ...]:
        """The names of the pools that it draws, in order."""
        if not self.takes_pools or self.url is not None:
            return ()
        one = self.json.get("pools")
        return (one,) if isinstance(one, str) else texts_in(self.json, "pools")

    @property
    def think_aloud_slide(self) -> str | None:
        """The `info` slide that goes with each level."""
        mode = self["thinkaloud"] if self.name == phases.COMPETITION else ""
        return phases.THINK_ALOUD_SLIDES.get(mode)

    @property
    def thresholds(self) -> dict[str, float]:
        """For a Skill phase, the least score that leads to each group."""
        groups = object_in(self.json, "groups") if self.name == phases.SKILL else {}
        return {name: score for name, score in groups.items() if is_number(score)}


@dataclass(frozen=True, slots=True)
class StudyGroup:
    """A group of participants, who all go through the same phases."""

    name: str
    json: Json
    rules: Gamerule

    def __getitem__(self, key: str) -> Any:
        """One of `GROUP_SETTINGS`, such as ctr."""
        return GROUP_SETTINGS[key].read(self.json)

    @property
    def display_name(self) -> str:
        return str(self["displayName"] or self.name)

    @property
    def phases(self) -> tuple[StudyPhase, ...]:
        return tuple(
            StudyPhase(self.name, index, name, object_in(self.json, name))
            for index, name in enumerate(texts_in(self.json, "phases"))
        )

    def phase_named(self, name: str) -> StudyPhase | None:
        return next((phase for phase in self.phases if phase.name == name), None)
